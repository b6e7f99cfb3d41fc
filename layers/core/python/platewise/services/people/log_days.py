"""Read the log, which is kept as one record for each day."""

import datetime as dt

from pydantic import Field

from platewise.domain.errors import InvalidError
from platewise.domain.tracking.entries import Date, DayLog, Entry, EntryKind
from platewise.ports.store import Kind
from platewise.services.context import Context
from platewise.services.records import Listing, Paging, each

DAYS = Kind("LOG", DayLog)
_DAYS_A_PAGE = 400


class LogQuery(Paging):
    kind: EntryKind | None = None
    date: Date | None = None
    first: Date | None = Field(default=None, alias="from")
    last: Date | None = Field(default=None, alias="to")


def day_log(ctx: Context, user_id: str, date: dt.date) -> DayLog:
    stored = ctx.store.get(user_id, DAYS, str(date))
    return stored.value if stored else DayLog(date=date)


def days_between(
    ctx: Context, user_id: str, first: dt.date, last: dt.date
) -> dict[dt.date, DayLog]:
    return {s.value.date: s.value for s in each(ctx, user_id, DAYS, str(first), str(last))}


def list_entries(ctx: Context, user_id: str, query: LogQuery) -> Listing[Entry]:
    """Newest first. A page looks at no more than 400 logged days, so it may be short."""
    if query.first and query.last and query.first > query.last:
        raise InvalidError("invalid_field", "from: must not be later than to.")
    first, last = str(query.date or query.first or ""), str(query.date or query.last or "9999")
    before = query.cursor or "9999"
    found: list[Entry] = []
    after, seen, size = None, 0, query.limit + 2
    while True:
        page = ctx.store.page(
            user_id,
            DAYS,
            first=first,
            last=min(last, before[:10]),
            limit=size,
            after=after,
            backwards=True,
        )
        for day in page.items:
            entries = sorted(day.value.entries, key=_place, reverse=True)
            found += [e for e in entries if query.kind in (None, e.kind) and _place(e) < before]
        if len(found) > query.limit:
            return Listing(items=found[: query.limit], next_cursor=_place(found[query.limit - 1]))
        after, seen, size = page.next_key, seen + size, 100
        if after is None or seen >= _DAYS_A_PAGE:
            return Listing(items=found, next_cursor=after)


def _place(entry: Entry) -> str:
    return f"{entry.date}_{entry.id}"
