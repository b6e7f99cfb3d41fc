"""Mails each newly scheduled week to the user who asked for that."""

from pathlib import Path

from platewise.adapters.mail import FolderMailer, SesMailer
from platewise.ports.mail import Mailer
from platewise.services.runs.mail import send_letters
from platewise_functions.needs import Need
from platewise_functions.runtime import Handler, entry_point
from platewise_functions.scheduled.handling import tick_handler
from platewise_functions.settings import Settings

NEEDS = Need.READ | Need.WRITE | Need.DUE_INDEX | Need.MAIL


def _mailer(settings: Settings) -> Mailer | None:
    if settings.mail_folder:
        return FolderMailer(Path(settings.mail_folder))
    return SesMailer(settings.mail_from, settings.user_pool_id) if settings.mail_from else None


def build(settings: Settings) -> Handler:
    mailer = _mailer(settings)
    return tick_handler(settings, lambda ctx, now: send_letters(ctx, mailer, now, settings.app_url))


handler = entry_point(build)
