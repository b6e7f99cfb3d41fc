"""SQS on moto, and Lambda's part in it: moto's own trigger deletes a message that failed."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import boto3

from platewise_infra.local.aws import REGION
from platewise_infra.local.description import Description, Names


class LocalQueues:
    def __init__(self, specs: Description, names: Names, cleanup: ExitStack) -> None:
        self._specs, self._names = specs, names
        self._sqs = boto3.client("sqs")
        # A dead-letter queue must exist before the queue that names it.
        for name in sorted(specs, key=lambda name: "RedrivePolicy" in specs[name]["attributes"]):
            attributes: Any = {k: json.dumps(v) for k, v in specs[name]["attributes"].items()}
            self._sqs.create_queue(QueueName=names.queue(name), Attributes=attributes)
            cleanup.callback(self._sqs.delete_queue, QueueUrl=names.queue_url(name))

    def size(self, name: str) -> int:
        found = self._sqs.get_queue_attributes(
            QueueUrl=self._names.queue_url(name), AttributeNames=["ApproximateNumberOfMessages"]
        )
        return int(found["Attributes"]["ApproximateNumberOfMessages"])

    def drain(self, invoke: Callable[[str, Any], Any]) -> Counter[str]:
        """Delivers until each message has been handled, or has gone to a dead-letter queue."""
        counts = Counter[str]()
        for name, spec in self._specs.items():
            while spec["function"] and self.size(name):
                counts.update(self._deliver(name, spec, invoke))
        return counts

    def _deliver(
        self, name: str, spec: Description, invoke: Callable[[str, Any], Any]
    ) -> list[str]:
        url = self._names.queue_url(name)
        messages = self._sqs.receive_message(
            QueueUrl=url, MaxNumberOfMessages=spec["batchSize"], MessageSystemAttributeNames=["All"]
        ).get("Messages", [])
        if not messages:
            return []
        records = [_record(message, self._names.queue_arn(name)) for message in messages]
        try:
            answer = invoke(spec["function"], {"Records": records})
            failed = {failure["itemIdentifier"] for failure in answer["batchItemFailures"]}
        except Exception:  # noqa: BLE001 - the function's runner has logged it
            failed = {record["messageId"] for record in records}
        for record in records:
            message = {"QueueUrl": url, "ReceiptHandle": record["receiptHandle"]}
            if record["messageId"] in failed:  # at once, where AWS would wait for the timeout
                self._sqs.change_message_visibility(**message, VisibilityTimeout=0)
            else:
                self._sqs.delete_message(**message)
        return ["failed" if record["messageId"] in failed else "handled" for record in records]


def _record(message: Mapping[str, Any], queue_arn: str) -> dict[str, Any]:
    return {
        "messageId": message["MessageId"],
        "receiptHandle": message["ReceiptHandle"],
        "body": message["Body"],
        "attributes": message["Attributes"],
        "messageAttributes": {},
        "md5OfBody": message["MD5OfBody"],
        "eventSource": "aws:sqs",
        "eventSourceARN": queue_arn,
        "awsRegion": REGION,
    }
