"""What no reply to a person may hold."""

import re

_FOR_A_PROGRAM = re.compile(
    r"/api/|\b(?:GET|PUT|POST|PATCH|DELETE) /|\b[a-z]+(?:[A-Z][a-z]+)+\b|\b[a-z]+(?:_[a-z]+)+\b|"
    r"\b20\d\d-\d\d-\d\d\b|\bNone\b(?! of)|Input should|validation error|[{}`]"
)


def assert_plain(text):
    assert text.strip()
    assert not _FOR_A_PROGRAM.findall(text), text
