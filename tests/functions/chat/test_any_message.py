"""No message makes a command raise, even once the person has agreed to it."""

import pytest

from tests.support.chatting import asks, command, say
from tests.support.odd_texts import longest, odd_texts


@pytest.mark.parametrize("seed", range(2))
def test_odd_messages_are_answered(user, plan, seed):
    command(user, "log_food", items=[{"name": "2 eggs"}])
    for text in (*odd_texts(40, seed), longest("2 eggs and " if seed else "ﷺ")):
        response = user.post("/api/v1/chat", json={"message": text})
        assert response.status_code == 200, (text, response.text)
        if asks(response.json()) == "confirm":
            say(user, "yes")
