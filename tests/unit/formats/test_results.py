import csv
import io
import uuid
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from platewise.domain.errors import InvalidError
from platewise.formats.text import decode
from platewise_infra.simulator.results.figures import Tally
from platewise_infra.simulator.results.performance import (
    COLUMNS,
    QueryResult,
    read_results,
    results_csv,
)
from platewise_infra.simulator.results.queries import (
    ListedQuery,
    queries_csv,
    query_id,
    read_queries,
    with_uses,
)
from platewise_infra.simulator.results.report import report

AT = "2027-01-04T09:00:00.000+00:00"


def result(test_id=1, query="Hi", seconds=0.5, error="", **fields):
    return QueryResult(test_id, query, not error, AT, AT, seconds, error=error, **fields)


RESULTS = [
    result(1, 'Café, "now"; please', 0.25, tool="get_meals", plan=[{"tool": "get_meals"}]),
    result(2, "two\nlines", 1.234, tool="get_meals", retries=2, state={"answers": [{}, {}]}),
    result(3, "=1+1", 2.5, "Not understood: eh?", tool="reply"),
    result(4, "-5 kg", 12.0, "Not understood: what?", tool="get_meals", retries=1),
    result(5, "slow", 40.0, "Run 06636fd85b13cb76772b7fe6 timed out after 30 s"),
]


def resaved(delimiter=",", header=COLUMNS, **changes):
    rows = list(csv.DictReader(io.StringIO(results_csv(RESULTS), newline="")))
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerow(header)
    writer.writerows([changes.get(c, str)(row.get(c, "x")) for c in header] for row in rows)
    return out.getvalue()


def test_results_are_read_back_as_they_were_written():
    assert read_results(results_csv(RESULTS)) == RESULTS


def test_no_cell_is_a_formula():
    rows = list(csv.reader(io.StringIO(results_csv(RESULTS), newline="")))
    assert [row[2] for row in rows[3:5]] == ["'=1+1", "'-5 kg"]


@pytest.mark.parametrize(
    "data",
    [
        resaved(";", Elapsed_Time=lambda cell: cell.replace(".", ",")).encode("utf-8-sig"),
        resaved(Elapsed_Time=lambda cell: f"{float(cell):g}".replace(".", ",")).encode("cp1252"),
        resaved("\t", Result_Status=str.upper).encode("utf-16"),
        resaved(
            Start_Datetime=lambda _: "04/01/2027 09:00", End_Datetime=lambda _: "46391"
        ).encode(),
        resaved(Retry_Count="{}.0".format, Elapsed_Time=lambda c: f"{float(c):.3E}").encode(),
        resaved(header=("Notes", *reversed(COLUMNS))).encode(),
        f"sep=;\nMy results;;\n\n{resaved(';')};;;\n".encode(),
        (resaved() + resaved().splitlines()[0]).replace("Tool_Name", " tool name").encode(),
    ],
    ids=["semicolons", "commas", "utf-16", "dates", "numbers", "columns", "title", "headers"],
)
def test_a_file_that_a_spreadsheet_saved_gives_the_same_report(data):
    assert report(read_results(decode(data))) == report(RESULTS)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "It is empty"),
        ("a,b\n1,2\n", "There is no header"),
        (resaved(header=COLUMNS[:-1]), "Line 1: the header has no Final_State column"),
        (resaved(header=(*COLUMNS, "Tool_Name")), "Line 1: the header has Tool_Name more than"),
        (resaved().replace("1.234", '"1,234"'), 'Line 3: Elapsed_Time is "1,234"'),
        (resaved().replace("2.500", "-2"), 'Line 5: Elapsed_Time is "-2"'),
        (resaved().replace("2.500", "nan"), 'Line 5: Elapsed_Time is "nan"'),
        (resaved().replace("2.500", "2,5"), "Line 5: there are more cells"),
        (resaved().replace("failure", "maybe"), 'Line 5: Result_Status is "maybe"'),
        (resaved(Retry_Count=lambda _: "1.5"), 'Line 2: Retry_Count is "1.5"'),
        (resaved(Final_State=lambda _: "[]"), "Line 2: Final_State"),
        (resaved().partition("lines")[0], "Line 3: a quoted cell is broken or cut short"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_cannot_be_trusted_is_refused_by_its_line(text, said):
    with pytest.raises(InvalidError, match=said):
        read_results(text)


def test_the_report_has_each_figure():
    text = report(RESULTS)
    for row in (
        "| Success | 2 | 40.0% |",
        "| Failure | 3 | 60.0% |",
        "| get_meals | 3 | 2 | 1 | 66.7% | 33.3% | 3 | 1.234 | 12.000 | ███████░░░ |",
        "| Not understood | 2 | 66.7% |",
        "| Run N timed out after N s | 1 | 33.3% |",
        "| Retries | 3 | 2 | 2 | 1 |",
        "| Questions asked | 2 | 1 | 2 | 1 |",
        "| 11.197 | 0.250 | 2.500 | 40.000 | 40.000 | 40.000 | 40.000 |",
        f"30 s or more | {'█' * 40} 1",
    ):
        assert row in text


def test_percentiles_are_by_nearest_rank():
    tally = Tally([result(seconds=n) for n in range(100, 0, -1)])
    assert [tally.percentile(p) for p in (0, 50, 95, 99, 100)] == [1, 50, 95, 99, 100]


def test_a_file_with_no_rows_has_a_report():
    assert "There are no runs." in report(read_results(results_csv([])))


MARKUP = [
    "<b>",
    "[a](b)",
    "![",
    "*",
    "_",
    "a",
    " ",
    "`",
    "|",
    "\\",
    "&lt;",
    "~~",
    "\n# ",
    "http://",
]


@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join).filter(str.strip))
def test_what_a_person_typed_stays_text_in_the_report(typed):
    typed = typed[:200]
    tokens = MarkdownIt("js-default", {"html": True}).parse(report([result(7, typed, error="x")]))
    cells = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in cells for child in children} == {"text"}
    shown = ["".join(child.content for child in children) for children in cells]
    assert shown[shown.index("Error") + 2] == " ".join(typed.split())


def test_a_query_has_one_id_however_it_is_spaced_or_composed():
    assert query_id(" Cafe\u0301  now") == query_id("Café now") != query_id("Café later")
    assert uuid.UUID(query_id("Café now")).version == 5


def test_a_query_that_is_run_again_keeps_its_first_time_and_its_flag():
    off = ListedQuery("Hi", "then", "then", active=False)
    listed = with_uses([off], [("Hi", "now"), ("=new", "now")])
    assert listed == [replace(off, updated="now"), ListedQuery("=new", "now", "now")]
    assert read_queries(queries_csv(listed)) == listed


@pytest.mark.parametrize(
    ("cell", "active"), [("TRUE", True), ("1,0", True), ("0E+00", False), ("no", False)]
)
def test_flags_are_read_as_spreadsheets_spell_them(cell, active):
    assert read_queries(f"Query_Text;Active_Flag\nHi;{cell}\n")[0].active is active


@pytest.mark.parametrize("row", ["Hi,", "Hi", "Hi,2"])
def test_an_unclear_flag_is_not_guessed(row):
    with pytest.raises(InvalidError, match="Line 2: Active_Flag"):
        read_queries(f"Query_Text,Active_Flag\n{row}\n")
