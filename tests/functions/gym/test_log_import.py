import csv
import datetime as dt
import io
import re
import zipfile

import pytest

from tests.support import exports
from tests.support.chatting import entries
from tests.support.people import ok, sign_up

IMPORT = "/api/v1/log/import"
SAMPLES = {"HEVY": 7, "STRONG": 3, "CRONOMETER": 3, "MYFITNESSPAL": 2, "WEIGHTS": 2}


def send(api, data, status=200, **query):
    content = data if isinstance(data, bytes) else data.encode()
    return ok(api.post(IMPORT, content=content, params=query), status)


def as_a_german_spreadsheet_saves_it(text):
    def cell(value):
        value = re.sub(r"^(\d{4})-(\d\d)-(\d\d)( \d\d:\d\d)?.*", r"\3.\2.\1\4", value)
        return value.replace(".", ",") if re.fullmatch(r"\d+\.\d+", value) else value

    rows, out = csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","), io.StringIO()
    csv.writer(out, delimiter=";").writerows([*map(cell, row), ""] for row in rows)
    return out.getvalue().encode("cp1252")


def as_us_excel_saves_it(text):
    return (
        "\ufeff" + re.sub(r"20(\d\d)-(\d\d)-(\d\d)", r"\2/\3/\1", text).replace("\n", "\r\n")
    ).encode()


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("export/log.csv", text)
    return packed.getvalue()


@pytest.mark.parametrize(("name", "rows"), SAMPLES.items())
def test_a_file_adds_its_rows_once_however_it_is_saved(lifter, name, rows):
    text = getattr(exports, name)
    first = send(lifter, text)
    assert (first["added"], first["skipped"]) == (rows, [])
    saved_again = (as_a_german_spreadsheet_saves_it, as_us_excel_saves_it, zipped)
    for data in (text, text.encode("utf-16"), *(save(text) for save in saved_again)):
        again = send(lifter, data)
        assert (again["added"], again["alreadyThere"], again["skipped"]) == (0, rows, [])


def test_imported_sets_feed_bests_and_progression(lifter):
    assert send(lifter, exports.HEVY)["notes"] == ["Kept under their own names: Développé Viking."]
    bests = {
        one["name"]: one["loadKg"] for one in ok(lifter.get("/api/v1/progress"))["personalBests"]
    }
    assert bests == {"Barbell bench press": 82.5, "Développé Viking": 30, "Plank": None}
    following = ok(lifter.get("/api/v1/training/next/barbell_bench_press"))
    assert (following["reps"], round(following["loadKg"] / 0.45359237)) == (7, 185)


def test_a_file_with_no_unit_uses_the_profiles_and_says_so(lifter):
    assert "lb" in send(lifter, "Date,Weight\n2054-12-13,172\n")["notes"][0]
    assert entries(lifter)[0]["weightKg"] == 78.02


def test_a_bad_row_is_skipped_with_its_reason(lifter):
    rows = ("2054-12-13,78", "soon,78", "2054-12-14,heavy", "2054-12-15,7800", "2099-01-01,78")
    result = send(lifter, "\n".join(("Date,Weight (kg)", *rows)))
    causes = {3: "not a date", 4: "not a number", 5: "out of range", 6: "in the future"}
    assert result["added"] == 1
    assert [causes[one["row"]] in one["reason"] for one in result["skipped"]] == [True] * 4


def test_dates_that_read_two_ways_are_asked_about(lifter):
    text = "Date,Weight (kg)\n03/04/2054,78\n"
    assert send(lifter, text, 422)["code"] == "ambiguous_dates"
    send(lifter, text, dates="day_first")
    assert entries(lifter)[0]["date"] == "2054-04-03"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2\n", "date column"),
        (b"\x89PNG\x00\x01\x00\x00\x81" * 9, "CSV"),
        (b"PK\x03\x04", "damaged"),
        (b"\n" * 200_000, "rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_log_is_refused_with_its_cause(lifter, data, cause):
    answer = lifter.post(IMPORT, content=data)
    assert (answer.status_code // 100, cause in answer.json()["detail"]) == (4, True)


def test_an_imported_entry_is_corrected_and_deleted_like_any_other(lifter):
    send(lifter, exports.STRONG)
    path = f"/api/v1/log/{entries(lifter)[0]['id']}"
    assert ok(lifter.patch(path, json={"date": "2054-12-20"}))["minutes"] == 86
    assert lifter.delete(path).status_code == 204
    assert ok(lifter.get("/api/v1/progress"))["personalBests"] == []


def test_the_export_imports_again(lifter, new_api):
    for name in SAMPLES:
        send(lifter, getattr(exports, name).replace("78.4", "172").replace("77.9", "171"))
    for entry in (
        {"kind": "food", "name": "=cmd()", "kcal": 100},
        {"kind": "food", "foodId": "banana", "grams": 120},
        {"kind": "water", "ml": 250},
        {"kind": "measurement", "measure": "blood_pressure", "value": "128/82"},
    ):
        ok(lifter.post("/api/v1/log", json=entry), 201)
    text = lifter.get("/api/v1/log/export").text
    assert "'=cmd()" in text
    assert send(lifter, text)["added"] == 0
    sign_up(other := new_api())
    assert send(other, text)["skipped"] == []
    there_and_back = other.get("/api/v1/log/export").text
    assert sorted(row[:10] + row.split(",")[1] for row in there_and_back.splitlines()) == sorted(
        row[:10] + row.split(",")[1] for row in text.splitlines()
    )
    assert send(lifter, there_and_back)["added"] == 0


def test_a_long_file_is_a_run_that_shows_its_progress(lifter):
    data = exports.five_years_of_hevy(dt.date(2054, 12, 30), workouts=90)
    run = ok(lifter.post(IMPORT, content=data, headers={"prefer": "respond-async"}), 202)["run"]
    while run["status"] == "running":
        run = ok(lifter.get(f"/api/v1/runs/{run['id']}"))
    assert (run["status"], run["imported"]["added"], run["imported"]["total"]) == (
        "succeeded",
        1800,
        1800,
    )
