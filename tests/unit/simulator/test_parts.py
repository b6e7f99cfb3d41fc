import datetime as dt
import random
from collections import Counter
from zoneinfo import ZoneInfo

import pytest

from platewise.domain.limits import RUNS_AN_HOUR
from platewise_functions.settings import UserSettings
from platewise_infra.cli.errors import CommandError
from platewise_infra.simulator.checks import unmet, valid_check
from platewise_infra.simulator.folder import ResultsFolder
from platewise_infra.simulator.pace import Pace
from platewise_infra.simulator.policy import MOST_ANSWERS, answer_to
from platewise_infra.simulator.query import SimulatedQuery
from platewise_infra.simulator.results.performance import QueryResult, read_results
from platewise_infra.simulator.results.queries import ListedQuery, queries_csv, query_id
from platewise_infra.simulator.seeding import local_calendar
from platewise_infra.simulator.sources import load, shipped


def loaded(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return load(str(folder / name))


def test_the_shipped_set_is_large_varied_and_checked():
    queries = shipped()
    assert len({query_id(query.text) for query in queries}) == len(queries) >= 150
    assert min(Counter(query.area for query in queries).values()) >= 30
    assert len({query.area for query in queries[:4]}) == 4
    assert all(query.expect for query in queries)
    # Each has a user to itself, who runs a plan, the earlier messages and the query.
    assert max(len(query.after) for query in queries) < RUNS_AN_HOUR / 10


def test_plain_text_is_one_query_a_line(tmp_path):
    text = "# My queries\r\n  Hi, there \r\n\r\n#1 goal: café\r\nHi, there"
    queries = loaded(tmp_path, "q.txt", text, "utf-16")
    assert [query.text for query in queries] == ["Hi, there", "#1 goal: café", "Hi, there"]
    assert all(query.is_plain for query in queries)


@pytest.mark.parametrize("name", ["query_text.csv", "saved.txt"])
def test_a_query_list_gives_its_active_queries_with_any_shipped_checks(tmp_path, name):
    listed = [("Hi", True), ("Not me", False), (shipped()[0].text, True)]
    text = queries_csv(ListedQuery(words, "", "", active) for words, active in listed)
    assert loaded(tmp_path, name, text) == (SimulatedQuery(text="Hi"), shipped()[0])
    assert load(str(tmp_path / name), seeded=False)[1].is_plain


def test_no_is_a_message_in_yaml(tmp_path):
    assert loaded(tmp_path, "q.yaml", "- {text: no, answers: yes}")[0].answers == ("yes",)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("q.txt", "\n \n", "has no active queries"),
        ("q.txt", "PK\x03\x04", "is a workbook"),
        ("q.csv", "Hi\n", "There is no header"),
        ("q.yaml", "text: Hi", "must be a list"),
        ("q.yaml", "- Hi\n- text: [", "Line 2"),
        ("q.yaml", "- text: a\n  expect: reply\n  expect: run", "Line 3: expect is repeated"),
        ("q.yaml", "- Hi\n- {text: a, expcet: b}", "Query 2: expcet .* Did you mean expect"),
        ("q.yaml", "- {text: a, expect: profil.age == 3}", "profil cannot be checked"),
        ("q.yaml", "- {text: a, expect: before.reply == reply}", "before.reply cannot be checked"),
        ("q.yaml", "- {text: a, expect: reply ==}", "is not JMESPath"),
        ("q.yaml", "- {text: a, expect: 1 == 1}", "could never fail"),
        ("q.json", '[{"text": "a", "persona": "nobody"}]', "persona: must be usual"),
    ],
)
def test_a_bad_file_of_queries_is_refused_with_its_cause(tmp_path, name, text, said):
    with pytest.raises(CommandError, match=said):
        loaded(tmp_path, name, text)


SEEN = {
    "reply": "You have 1,186 kcal left after the Eggs.",
    "log": [{"ml": 500, "name": "egg", "kcal": 1186.4, "note": None}],
    "before": {"log": []},
}


@pytest.mark.parametrize(
    ("check", "holds"),
    [
        ("log[0].ml == 500", True),
        ("log[-1].ml > 500.5", False),
        ("length(log) > length(before.log)", True),
        ("says(reply, [log[0].kcal, log[0].name])", True),
        ("says(reply, 186)", False),
        ("says(reply, 'gg')", False),
        ("says(reply, before.log)", False),
        ("matches(reply, '^you have 1,\\d+ ')", True),
        ("near(log[0].ml, 490, 5)", False),
        ("log[0].note == null", True),
        ("log[0].mistyped == before.log[0].mistyped", False),
        ("log[0].mistyped != 3", False),
        ("!contains(log[0].mistyped, 'a')", False),
        ("!log[0].mistyped", False),
        ("log[0].name > 3", False),
        ("nonesuch(reply)", False),
        ("reply", False),
    ],
)
def test_a_check_holds_only_if_it_is_true_of_something(check, holds):
    assert (unmet(valid_check(check), SEEN) is None) is holds


def test_an_unmet_check_says_what_was_found():
    assert unmet("log[0].ml == 250", SEEN) == "log[0].ml == 250, but found 500"


def question(kind, *options):
    return {"kind": kind, "text": "?", "options": [{"id": option} for option in options]}


def test_questions_are_answered_by_the_policy():
    plan, tool = question("plan_failure", "accept"), question("tool_failure", "retry", "cancel")
    assert answer_to(plan, [], ["80"]) == {"text": "80"}
    assert answer_to(plan, [plan], ["80"]) == {"optionId": "accept"}
    assert answer_to(plan, [plan] * MOST_ANSWERS, []) == {"optionId": "cancel"}
    assert answer_to(tool, [], []) == {"optionId": "retry"}
    assert answer_to(tool, [tool], []) == {"optionId": "cancel"}
    assert answer_to(question("tool_failure", "a", "cancel"), [], []) == {"optionId": "cancel"}


@pytest.mark.parametrize(
    ("given", "each", "tenth"),
    [
        ({}, (1, 3), (3, 10)),
        ({"sleep_max": 0}, (0, 0), (0, 0)),
        ({"sleep_min": 6}, (6, 6), (18, 20)),
        ({"batch_sleep_min": 30, "batch_sleep_max": 60}, (1, 3), (30, 60)),
    ],
)
def test_both_pauses_are_settable(given, each, tenth):
    pace = Pace.of(UserSettings(**{f"simulator_{name}": value for name, value in given.items()}))
    assert (pace.each, pace.tenth) == (each, tenth)
    assert len(pace.pauses_after(20, random.Random(1))) == (2 if each[1] else 0)


def test_a_pause_that_ends_before_it_begins_is_refused():
    with pytest.raises(CommandError, match=r"SIMULATOR_SLEEP_MIN \(5\) is more than"):
        Pace.of(UserSettings(simulator_sleep_min=5, simulator_sleep_max=2))


@pytest.mark.parametrize("hour", range(24))
def test_it_is_always_lunchtime_for_a_seeded_user(hour):
    now = dt.datetime(2027, 1, 4, hour, 30, tzinfo=dt.UTC)
    today, fields = local_calendar(now)
    local = now.astimezone(ZoneInfo(fields["timeZone"]))
    assert (local.date(), local.hour, f"{local:%A}".lower()) == (today, 13, fields["weekStartsOn"])


def filled(path, *texts):
    folder = ResultsFolder(path)
    folder.open()
    for text in texts:
        folder.add(
            QueryResult(folder.next_test_id, text, True, "t", "t", 1.5, state={"a": "b", "c": 1})
        )
    return folder


def rows(folder):
    return [(r.test_id, r.query) for r in read_results(folder.performance.read_text("utf-8"))]


@pytest.mark.parametrize("kept", [1, 20, 60, -4])
def test_half_a_row_is_set_aside(tmp_path, kept):
    path = filled(tmp_path, "one").performance
    whole = path.read_bytes()
    second = filled(tmp_path, "two").performance.read_bytes()[len(whole) :]
    path.write_bytes(whole + second[:kept])
    assert rows(filled(tmp_path, "again")) == [(1, "one"), (2, "again")]


def test_rows_are_added_to_a_file_that_a_spreadsheet_saved(tmp_path):
    path = filled(tmp_path, "one").performance
    saved = path.read_text().replace(",", ";").replace('"";', '"",').replace("1.500", "1,5")
    path.write_text(saved, "utf-8-sig")
    assert rows(filled(tmp_path, "two")) == [(1, "one"), (2, "two")]
    assert (tmp_path / "tool_performance.csv.1.bak").read_text("utf-8-sig") == saved


def test_a_second_writer_is_noticed(tmp_path):
    first = filled(tmp_path, "one")
    filled(tmp_path, "two")
    with pytest.raises(CommandError, match="changed by something else"):
        first.add(first.results[0])


def test_a_file_of_something_else_is_left_alone(tmp_path):
    (tmp_path / "tool_performance.csv").write_text("my,notes\n")
    with pytest.raises(CommandError, match="There is no header"):
        filled(tmp_path, "one")
    assert (tmp_path / "tool_performance.csv").read_text() == "my,notes\n"
