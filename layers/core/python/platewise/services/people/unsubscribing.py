"""Stop the weekly mail from a link in it, with no sign-in."""

import secrets
from urllib.parse import urlencode

from platewise.domain.errors import NotFoundError
from platewise.domain.model import Model
from platewise.ports.store import ABSENT, PRESENT, Check, Kind, Put
from platewise.services.context import Context
from platewise.services.people.profiles import PEOPLE, Person, person_of
from platewise.services.records import change

PATH = "/unsubscribe"


class MailKey(Model):
    token: str  # it can do nothing but stop the mail


MAIL_KEYS = Kind("MAIL_KEY", MailKey)


def unsubscribe_link(ctx: Context, user_id: str, app_url: str) -> str:
    stored = ctx.store.get(user_id, MAIL_KEYS)
    key = stored.value if stored else MailKey(token=secrets.token_urlsafe(24))
    if not stored:
        ctx.store.commit(user_id, Put(MAIL_KEYS, "", key, ABSENT), Check(PEOPLE, "", PRESENT))
    return f"{app_url.rstrip('/')}{PATH}?{urlencode({'user': user_id, 'token': key.token})}"


def unsubscribe(ctx: Context, user_id: str, token: str) -> None:
    stored = ctx.store.get(user_id, MAIL_KEYS)
    if not (stored and secrets.compare_digest(stored.value.token.encode(), token.encode())):
        raise NotFoundError(
            "link_not_found", "That link no longer works. Turn the mail off in Settings."
        )

    def unsubscribed(person: Person | None) -> Person:
        person = person or person_of(ctx, user_id).value
        return person.but(profile=person.profile.but(email_plans=False))

    change(ctx, user_id, PEOPLE, "", unsubscribed)
