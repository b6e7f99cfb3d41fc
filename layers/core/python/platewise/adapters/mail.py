"""The Mailer port: on SES with Cognito's addresses, and on a folder for the local stack."""

import json
import os
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import default
from email.utils import format_datetime
from pathlib import Path

from botocore.exceptions import ClientError, ConnectionError

from platewise.adapters import aws
from platewise.domain.ids import new_id
from platewise.ports.mail import Mail, NotSentError


class SesMailer:
    def __init__(self, sender: str, user_pool_id: str) -> None:
        self._sender, self._pool = sender, user_pool_id
        self._cognito = aws.client("cognito-idp")
        # SES cannot tell a retry from a second mail.
        self._ses = aws.client("sesv2", retries=False)

    def address_of(self, user_id: str) -> str | None:
        with aws.unavailable_on_error("directory"):
            users = self._cognito.list_users(
                UserPoolId=self._pool, Filter=f"sub = {json.dumps(user_id)}"
            )["Users"]
        if not users or not users[0]["Enabled"]:
            return None
        known: dict[str, str] = {a["Name"]: a["Value"] for a in users[0]["Attributes"]}
        return known.get("email") if known.get("email_verified") == "true" else None

    def send(self, address: str, mail: Mail) -> None:
        subject, text, html = (
            {"Data": part, "Charset": "UTF-8"} for part in (mail.subject, mail.text, mail.html)
        )
        headers = [{"Name": name, "Value": value} for name, value in mail.headers.items()]
        with aws.unavailable_on_error("mail"):
            try:
                self._ses.send_email(
                    FromEmailAddress=self._sender,
                    Destination={"ToAddresses": [address]},
                    Content={
                        "Simple": {
                            "Subject": subject,
                            "Body": {"Text": text, "Html": html},
                            "Headers": headers,
                        }
                    },
                )
            except ConnectionError as error:
                raise NotSentError(type(error).__name__) from error
            except ClientError as error:
                if error.response["ResponseMetadata"]["HTTPStatusCode"] < 500:
                    raise NotSentError(aws.error_code(error)) from error
                raise


class FolderMailer:
    """Writes each mail as a file that a mail program opens. Local users have no real address."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def address_of(self, user_id: str) -> str | None:
        return f"{user_id}@localhost"

    def send(self, address: str, mail: Mail) -> None:
        now, message = datetime.now(UTC), EmailMessage(default.clone(max_line_length=998))
        message["From"], message["To"] = "platewise@localhost", address
        message["Subject"], message["Date"] = mail.subject, format_datetime(now)
        for name, value in mail.headers.items():
            message[name] = value
        message.set_content(mail.text)
        message.add_alternative(mail.html, subtype="html")
        partial = self._folder / f"{new_id(now)}.part"
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with open(partial, "xb", opener=lambda path, how: os.open(path, how, 0o600)) as file:
                file.write(bytes(message))
            partial.rename(partial.with_suffix(".eml"))
        except OSError as error:
            raise NotSentError(type(error).__name__) from error
