"""Platewise on AWS.

client -> HTTP API (Cognito JWT) -> api functions -> workflow -> step functions
                                          \\------> one table <------/
Scheduler -> due users -> SQS -> workflow;  Scheduler -> sweeper, mail
"""

from aws_cdk import CfnOutput, Stack, Tags
from constructs import Construct

from platewise_infra.cloud.alarms import Alarms
from platewise_infra.cloud.bundles import Bundles
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.figures import Figures
from platewise_infra.cloud.functions import Functions
from platewise_infra.cloud.gateway import Gateway
from platewise_infra.cloud.mail import grant_mail
from platewise_infra.cloud.model_access import ModelAccess
from platewise_infra.cloud.queues import Queues
from platewise_infra.cloud.schedules import Schedules
from platewise_infra.cloud.sign_in import SignIn
from platewise_infra.cloud.storage import Storage
from platewise_infra.cloud.workflow import Workflow


class PlatewiseStack(Stack):
    def __init__(self, scope: Construct, *, config: Config, bundles: Bundles) -> None:
        super().__init__(scope, config.name, description="Platewise, a fitness and meal-plan coach")

        gateway = Gateway(self, "Gateway", config=config)
        sign_in = SignIn(self, "SignIn", config=config, app_url=gateway.url)
        functions = Functions(self, "Functions", bundles=bundles, config=config)
        workflow = Workflow(self, "Workflow", steps=functions.of("steps"), config=config)
        storage = Storage(self, "Storage", restored_table=config.restored_table)
        model = ModelAccess(self, "Model", config=config)
        queues = Queues(self, "Queues", config=config)
        Schedules(
            self, "Ticks", functions=functions.of("scheduled"), dead_letters=queues.dead_ticks
        )
        figures = Figures(
            api_id=gateway.api_id,
            machine=workflow.machine,
            queue=queues.weekly,
            dead=[queues.dead_weeks, queues.dead_ticks],
        )
        alarms = Alarms(self, "Alarms", figures=figures, config=config)

        gateway.serve_signed_in(functions.of("api"), sign_in)
        gateway.serve_public(functions.of("web"))
        for function in functions.of("web"):
            sign_in.introduce_to(function)
        for function in functions:
            workflow.grant(function)
            storage.grant(function)
            model.grant(function)
            queues.grant(function)
            sign_in.grant(function)
            grant_mail(function, sign_in.pool, gateway.url, config)

        Tags.of(self).add("platewise:stage", config.stage)
        CfnOutput(self, "Url", value=gateway.url)
        CfnOutput(self, "UserPoolId", value=sign_in.pool.user_pool_id)
        CfnOutput(self, "TableName", value=storage.table.table_name)
        CfnOutput(self, "ModelSecretArn", value=model.key.secret_arn)
        CfnOutput(self, "AlarmTopicArn", value=alarms.topic.topic_arn)
