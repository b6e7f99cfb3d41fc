"""The one table, and the least access to it that each need takes."""

from aws_cdk import RemovalPolicy
from aws_cdk import aws_dynamodb as dynamodb
from constructs import Construct

from platewise_functions.needs import Need
from platewise_infra.cloud.functions import LambdaFunction

DUE_INDEX = "due"
# A transaction has no action of its own: IAM checks each of its parts.
ACTIONS = {
    Need.READ: ("GetItem", "BatchGetItem", "Query"),
    Need.WRITE: ("PutItem", "DeleteItem", "ConditionCheckItem"),
    Need.ERASE: ("BatchWriteItem",),
}


class Storage(Construct):
    def __init__(self, scope: Construct, id: str, *, restored_table: str | None) -> None:
        super().__init__(scope, id)
        # DynamoDB restores a backup only into a new table, which the stack then has to adopt.
        self.table: dynamodb.ITable = (
            dynamodb.Table.from_table_name(self, "Restored", restored_table)
            if restored_table
            else self._new_table()
        )

    def _new_table(self) -> dynamodb.Table:
        table = dynamodb.Table(
            self,
            "Table",
            partition_key=_text("pk"),
            sort_key=_text("sk"),
            billing_mode=dynamodb.BillingMode.PAY_PER_REQUEST,
            time_to_live_attribute="expiresAt",
            point_in_time_recovery_specification=dynamodb.PointInTimeRecoverySpecification(
                point_in_time_recovery_enabled=True
            ),
            deletion_protection=True,
            removal_policy=RemovalPolicy.RETAIN,
        )
        table.add_global_secondary_index(
            index_name=DUE_INDEX,
            partition_key=_text("dueShard"),
            sort_key=_text("dueAt"),
            projection_type=dynamodb.ProjectionType.KEYS_ONLY,
        )
        return table

    def grant(self, function: LambdaFunction) -> None:
        actions = [
            f"dynamodb:{action}"
            for need, needed in ACTIONS.items()
            if need in function.needs
            for action in needed
        ]
        if actions:
            function.allow(actions, self.table.table_arn)
        if Need.DUE_INDEX in function.needs:
            function.allow(["dynamodb:Query"], f"{self.table.table_arn}/index/{DUE_INDEX}")
        if actions or Need.DUE_INDEX in function.needs:
            function.configure({"TABLE_NAME": self.table.table_name})


def _text(name: str) -> dynamodb.Attribute:
    return dynamodb.Attribute(name=name, type=dynamodb.AttributeType.STRING)
