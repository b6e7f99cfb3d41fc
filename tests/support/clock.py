"""A fixed day for tests whose words or data depend on the date."""

import datetime as dt
import time

from platewise.adapters.clock import SystemClock

# A Wednesday, in the week before `people.MONDAY`, and after any real clock.
NOW = dt.datetime(2054, 12, 30, 12, 30, tzinfo=dt.UTC)
TODAY, THIS_WEEK = "2054-12-30", "2054-12-28"


class MovedClock:
    """Runs on from `NOW`. Tokens and the mocked AWS keep the real time."""

    def __init__(self, monkeypatch):
        self._start, self._began = NOW, time.monotonic()
        monkeypatch.setattr(SystemClock, "now", lambda _: self.now())

    def now(self):
        return self._start + dt.timedelta(seconds=time.monotonic() - self._began)

    def set(self, date, hour=6):
        self._start = dt.datetime.fromisoformat(f"{date}T{hour:02}:00Z")
        self._began = time.monotonic()

    def advance(self, **span):
        self._start += dt.timedelta(**span)
