"""No text makes the reader, or any command's reading, raise."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from platewise.language.text.utterance import Utterance
from platewise.services.chat.reader import command_of
from platewise.services.chat.registry import registry
from tests.support.odd_texts import REPEATED, longest, odd_texts
from tests.support.reading import calls, reader


def read_every_way(text):
    """A model may hand any words to any command."""
    message, offline = Utterance.of(text), reader(offline=True)
    found = [*calls(text), *(offline.read_as(name, message, sure=False) for name in registry())]
    assert found[0]
    for call in filter(None, found):
        command_of(type(call).model_validate_json(call.model_dump_json()))


@given(st.text(min_size=1, max_size=200))
def test_any_characters(text):
    read_every_way(text)


@pytest.mark.parametrize("seed", range(4))
def test_odd_figures_among_everyday_words(seed):
    for text in odd_texts(60, seed):
        try:
            read_every_way(text)
        except Exception as error:
            error.add_note(f"While reading {text!r}")
            raise


@pytest.mark.parametrize("unit", REPEATED)
def test_the_longest_message(unit):
    read_every_way(longest(unit))
