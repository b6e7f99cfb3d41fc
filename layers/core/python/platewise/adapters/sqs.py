"""The Queue port on SQS."""

from collections.abc import Sequence

from platewise.adapters import aws

_WAITING = "ApproximateNumberOfMessages"


class SqsQueue:
    def __init__(self, url: str) -> None:
        self._url = url
        self._client = aws.client("sqs")

    def send(self, bodies: Sequence[str]) -> int:
        entries = [{"Id": str(n), "MessageBody": body} for n, body in enumerate(bodies)]
        with aws.unavailable_on_error("queue"):
            answer = self._client.send_message_batch(QueueUrl=self._url, Entries=entries)
        return len(answer.get("Successful", ()))

    def waiting(self) -> int:
        with aws.unavailable_on_error("queue"):
            found = self._client.get_queue_attributes(QueueUrl=self._url, AttributeNames=[_WAITING])
        return int(found["Attributes"][_WAITING])
