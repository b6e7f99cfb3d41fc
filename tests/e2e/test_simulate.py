import csv
import json
import subprocess

import pytest

from tests.e2e.commands import PLATEWISE, run

PERFORMANCE = (
    "Test_Id,Query_Id,Query_Text,Plan_Used,Result_Status,Start_Datetime,End_Datetime,Elapsed_Time,"
    "Plan_Step_Count,Tool_Name,Retry_Count,Error_Message,Final_State"
)


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_a_killed_batch_is_resumed_and_its_files_are_read_by_the_other_commands(tmp_path):
    texts = ["I drank 200 ml of water", "=What is my calorie target?"]
    (tmp_path / "q.txt").write_text("\n".join(texts))
    stored = ["--user", "ann", "--data-dir", "data"]
    command = ["simulate", "q.txt", "--count", "15", "--out", "out", *stored]
    with subprocess.Popen([*PLATEWISE, *command], cwd=tmp_path, stderr=subprocess.PIPE) as first:
        assert b"1/15" in first.stderr.readline()
        first.kill()
    second = run(*command, cwd=tmp_path)
    assert second.returncode == 0, second.stderr
    assert "Resuming after" in second.stderr
    assert "15 of 15 succeeded" in second.stdout

    results, listed = (
        rows(tmp_path / "out" / n) for n in ("tool_performance.csv", "query_text.csv")
    )
    assert ",".join(results[0]) == PERFORMANCE
    assert [row["Test_Id"] for row in results] == [str(n) for n in range(1, 16)]
    assert [query["Query_Text"] for query in listed] == [texts[0], f"'{texts[1]}"]
    assert [row["Query_Id"] for row in results] == ([q["Query_Id"] for q in listed] * 8)[:15]
    assert all(len(json.loads(r["Plan_Used"])) == int(r["Plan_Step_Count"]) for r in results)

    stats = run("stats", "out/tool_performance.csv", "--out", "again", cwd=tmp_path)
    reports = [(tmp_path / d / "Result_Stats.md").read_text("utf-8") for d in ("out", "again")]
    assert stats.stdout == reports[0] == reports[1]

    assert run("runs", "export", "--out", "export", *stored, cwd=tmp_path).returncode == 0
    exported = rows(tmp_path / "export" / "tool_performance.csv")
    assert exported[0]["Tool_Name"] == "make_plan"
    assert {row["Query_Id"] for row in exported[1:]} == {query["Query_Id"] for query in listed}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["stats", "missing.csv"], "Cannot use missing.csv: No such file"),
        (["simulate", "--user", "me"], "would change a real one's profile"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(tmp_path, arguments, said):
    done = run(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert said in done.stderr
    assert list(tmp_path.iterdir()) == []
