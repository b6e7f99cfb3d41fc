import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from platewise.adapters.dynamodb import items
from platewise.domain.errors import UnavailableError
from platewise.domain.model import Model
from platewise.ports.store import ABSENT, PRESENT, Check, Kind, Put, StaleWriteError
from platewise.services.records import change, each


class Note(Model):
    count: int = 0
    at: dt.datetime | None = None


NOTES = Kind("NOTE", Note)
FADING = Kind("FADING", Note, expires=lambda note: note.at)
REMINDERS = Kind("REMINDER", Note, due=lambda note: note.at)


@pytest.fixture
def user():
    return str(uuid4())


def test_a_failed_check_writes_nothing(ctx, user):
    with pytest.raises(StaleWriteError):
        ctx.store.commit(user, Put(NOTES, "a", Note()), Check(NOTES, "b", PRESENT))
    assert ctx.store.get(user, NOTES, "a") is None


def test_a_write_sent_twice_is_no_conflict_but_anothers_is(ctx, user):
    write = Put(NOTES, "a", Note(), ABSENT)
    ctx.store.commit(user, write)
    ctx.store.commit(user, write)
    with pytest.raises(StaleWriteError):
        ctx.store.commit(user, Put(NOTES, "a", Note(), ABSENT))


def test_concurrent_changes_lose_no_update(ctx, user):
    def add_one(_):
        change(ctx, user, NOTES, "", lambda note: Note(count=note.count + 1 if note else 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(16)))
    assert ctx.store.get(user, NOTES).value.count == 16


@pytest.mark.parametrize("backwards", [False, True])
def test_pages_cover_a_range_once(ctx, user, backwards):
    ctx.store.commit(user, *(Put(NOTES, key, Note()) for key in ("a", "b", "c", "d1", "d2", "e")))
    query = {"first": "b", "last": "d", "limit": 2, "backwards": backwards}
    one = ctx.store.page(user, NOTES, **query)
    two = ctx.store.page(user, NOTES, **query, after=one.next_key)
    keys = [stored.key for stored in (*one.items, *two.items)]
    assert keys == sorted(["b", "c", "d1", "d2"], reverse=backwards)
    assert two.next_key is None


def test_an_expired_record_is_gone_though_the_table_still_has_it(ctx, user):
    ctx.store.commit(user, Put(FADING, "a", Note(at=ctx.clock.now() - dt.timedelta(seconds=5))))
    assert ctx.store.get(user, FADING, "a") is None
    assert list(each(ctx, user, FADING)) == []
    ctx.store.commit(user, Put(FADING, "a", Note(count=2), ABSENT))
    assert ctx.store.get(user, FADING, "a").value.count == 2


def test_only_what_is_due_is_found(ctx, user):
    now, hour = ctx.clock.now(), dt.timedelta(hours=1)
    times = {"past": now - hour, "future": now + hour, "never": None}
    ctx.store.commit(user, *(Put(REMINDERS, key, Note(at=at)) for key, at in times.items()))
    assert [key for owner, key in ctx.store.due(REMINDERS, now) if owner == user] == ["past"]


def test_erasing_takes_all_of_one_user_and_nothing_of_another(ctx, user):
    ctx.store.commit(user, *(Put(NOTES, str(key), Note()) for key in range(30)))
    ctx.store.commit(user + "x", Put(NOTES, "a", Note(count=1)))
    ctx.store.erase(user)
    assert list(ctx.store.everything(user)) == []
    assert list(ctx.store.everything(user + "x")) == [("NOTE", "a", {"count": 1, "at": None})]


def test_a_newer_format_is_refused_and_not_misread():
    item = items.encode("user", Put(NOTES, "a", Note())) | {"format": {"N": str(items.FORMAT + 1)}}
    with pytest.raises(UnavailableError, match="newer Platewise"):
        items.decode(NOTES, item)
