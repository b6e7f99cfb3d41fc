"""How far a person is through onboarding."""

import datetime as dt

from platewise.domain.model import Model


class Onboarding(Model):
    started_at: dt.datetime
    completed_at: dt.datetime | None = None
