import pytest

from platewise_infra.cli.errors import CommandError
from platewise_infra.cli.profile_file import parse_profile, read_profile

PROFILE = {"age": 38, "weightKg": "172 lb", "allergens": ["jalapeño", "nuts"]}
TEXTS = {
    "json": '{\n"age": 38,\n"weightKg": "172 lb",\n"allergens": ["jalapeño", "nuts"]\n}\n',
    "edited json": '// me\n{"age": 38, /* ! */ "weightKg": "172 lb",\n'
    '"allergens": ["jalapeño", "nuts",],}',
    "toml": '# me\nage = 38\nweightKg = "172 lb"\nallergens = ["jalapeño", "nuts"]\n',
    "yaml": "---\nage: 38\nweightKg: 172 lb # or so\nallergens:\n\t- jalapeño\n\t- nuts\n---\n",
    "flow yaml": "{age: 38, 'weightKg': 172 lb, allergens: [jalapeño, nuts]}",
    "pasted": "```yaml\nage:\xa038\nweightKg: 172 lb\nallergens: [jalapeño, nuts]\n```\n",
}


@pytest.mark.parametrize("kind", TEXTS)
def test_every_format_reads_the_same_however_it_was_saved(kind, tmp_path):
    path = tmp_path / "profile.json"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        for line_end in ("\n", "\r\n", "\r"):
            path.write_bytes(TEXTS[kind].replace("\n", line_end).encode(encoding))
            assert read_profile(str(path)) == PROFILE, (encoding, line_end)


@pytest.mark.parametrize("typed", ["no", "on", "18:30", "070", "1,80", "1.800", "2027-01-04"])
def test_yaml_does_not_reinterpret_what_was_typed(typed):
    assert parse_profile(f"field: {typed}".encode(), "p") == {"field": typed}


def test_what_only_looks_like_a_comment_or_comma_is_kept():
    assert parse_profile(b'{"a": "x // y # z,]"}', "p") == {"a": "x // y # z,]"}


def test_values_that_json_cannot_carry_become_text():
    assert parse_profile(b"a = nan\nb = 18:30:00", "p") == {"a": "nan", "b": "18:30:00"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"allergens": ["peanut"], "allergens": []}', '"allergens" is given twice'),
        ("allergens: [peanut]\nAllergens: []", 'twice .also as "allergens"'),
        ("weight_kg = 70\nweightKg = 80", 'twice .also as "weight_kg"'),
        ('allergens = ["peanut"]\nallergens = []', "line 2 .* given twice"),
        ("age: 38\n---\nallergens: [peanut]", "does not hold one profile"),
        ('{"age": 38}\n{"allergens": ["peanut"]}', "line 2 .* more follows"),
        ("allergens:\n  - peanut\n    - milk", "line 2 runs on"),
        ("a: &x [1]\nb: *x", "alias"),
        ('{"age": 38\n"sex": "f"}', "line 2 is not valid JSON"),
        ("{“age”: 38}", "straight quotes"),
        ("age = 38\nweightKg = 172 lb", "line 2 .* needs quotes"),
        ("allergens: [peanut\nage: 38\nsex: f", "line 1 is not valid YAML"),
        ("# nothing\n", "is empty"),
        ("Dear coach,\nhello", "does not hold one profile"),
        ("PK\x03\x04\x00\x00abcdefgh", "not a text file"),
        (r"{\rtf1 age}", "rich text"),
        pytest.param('{"a":' * 5000, "deeply nested", id="deep"),
        pytest.param("#" * 2_000_000, "too large", id="large"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_with_the_cause(text, message):
    with pytest.raises(CommandError, match=message):
        parse_profile(text.encode(), "profile")


def test_a_path_that_is_not_a_file_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing.json"):
        with pytest.raises(CommandError, match=f"Cannot read {path}"):
            read_profile(str(path))
