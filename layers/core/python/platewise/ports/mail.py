"""Mail to a user."""

from dataclasses import dataclass
from typing import Protocol


class NotSentError(Exception):
    """The mail was turned away, so trying again cannot send it twice.

    Its argument is a code for why, which is fit to log.
    """


@dataclass(frozen=True)
class Mail:
    subject: str
    text: str
    html: str
    unsubscribe_url: str

    @property
    def headers(self) -> dict[str, str]:
        return {
            "List-Unsubscribe": f"<{self.unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }


class Mailer(Protocol):
    def address_of(self, user_id: str) -> str | None:
        """None unless the user has an address that they have proved to be theirs."""

    def send(self, address: str, mail: Mail) -> None:
        """Tries once. After any error but NotSentError, the mail may have gone."""
