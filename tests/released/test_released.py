"""What a release stored or offered still works. Add to the files here; never change a line."""

import json
from pathlib import Path

import pytest

from platewise.data import packaged_catalogue
from platewise.data.exercises import packaged_exercises
from tests.released.interface import interface
from tests.released.records import KINDS, opened

HERE = Path(__file__).parent
RECORDS = [json.loads(line) for line in (HERE / "format_1.jsonl").read_text().splitlines()]


def holds(now, then):
    """Whether nothing of `then` is lost. A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_kind_of_record_has_a_released_example():
    assert {record["kind"] for record in RECORDS} == set(KINDS)


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["kind"])
def test_a_released_record_opens_whole(record):
    assert holds(opened(record).model_dump(mode="json"), record["body"])


def test_every_released_id_is_still_there():
    catalogue = packaged_catalogue()
    now = {"foods": catalogue.foods, "recipes": catalogue.dishes, "exercises": packaged_exercises()}
    for what, ids in json.loads((HERE / "ids.json").read_text()).items():
        assert set(ids) - set(now[what]) == set()


def test_every_released_name_route_field_and_flag_is_still_there():
    assert set((HERE / "interface.txt").read_text().splitlines()) - interface() == set()
