import json

import pytest
from typer.testing import CliRunner

from platewise_infra.cli.main import app
from tests.support.model_server import ModelServer, calls


@pytest.fixture
def interpret(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(kind, data, variables=None):
        env = {"LLM_PROVIDER": "builtin"} | (variables or {})
        result = CliRunner().invoke(app, ["interpret", kind], input=data, env=env)
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_each_line_gives_one_line_in_any_encoding(interpret, encoding):
    lines = interpret("feedback", "no jalapeños\r\n\r\nno\fkale\r\n".encode(encoding))
    assert [line["avoidIngredients"] for line in lines] == [["jalapeno"], [], ["kale"]]


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("diet", "vegan, soy allergy", {"dietType": "vegan", "allergens": ["soy"]}),
        ("body", "I'm 38 years old and 165 cm", {"age": 38, "heightCm": 165, "weightKg": None}),
        ("topic", "how much creatine should I take?", {"topic": "supplement"}),
        ("safety", "I have crushing chest pain", {"refer": True, "tier": "emergency"}),
    ],
)
def test_each_kind_reports_its_fields(interpret, kind, text, expected):
    (line,) = interpret(kind, text)
    assert line.items() >= expected.items()


def test_a_configured_model_reads_what_the_built_in_engine_cannot(interpret):
    text = "I'm on my uppers"
    assert not interpret("feedback", text)[0]["understood"]
    wishes = {"wishes": ["cheaper"]}
    with ModelServer(calls(("change_meals", wishes))) as server:
        (line,) = interpret("feedback", text, server.variables)
    assert line["preferCheaper"]
    assert line["understood"]


def test_input_that_is_not_text_is_refused():
    result = CliRunner().invoke(app, ["interpret", "diet"], input=b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert result.exit_code == 1
    assert "not text" in result.output
