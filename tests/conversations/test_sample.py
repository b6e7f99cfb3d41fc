"""A seeded part of the test sets, to catch a reader that has got much worse.

The floors are well under the aims, since so few lines move a figure by several points. Only counts
are asserted, so that a failure prints no message and does not spend the set.
"""

import random

from tests.conversations.chatting import play_chat
from tests.conversations.running import play_all, read_set
from tests.conversations.signing_up import play_sign_up

SIZE = 8


def played(play, folder):
    sample = random.Random(0).sample(read_set(folder), SIZE)
    return [result for _, result in play_all(play, sample, "encoder", jobs=1)]


def test_most_messages_are_right_and_few_store_something_wrong():
    scores = [score for turns in played(play_chat, "chat") for score, _ in turns]
    size = len(scores)
    right = sum(score.verdict != "miss" for score in scores)
    wrong_writes = sum(score.wrong_write for score in scores)

    assert size >= 60
    assert right >= 0.78 * size
    assert wrong_writes <= 0.05 * size


def test_most_sign_ups_store_the_right_profile_and_none_misses_an_allergen():
    sign_ups = played(play_sign_up, "onboarding")
    right = sum(not one.errors for one in sign_ups)
    allergens_missed = sum(one.allergens_missed_unasked for one in sign_ups)

    assert right >= 3
    assert allergens_missed == 0
