"""One Lambda function, with a role of its own, for each entry of the manifest."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import get_args

from aws_cdk import Annotations, Duration
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from platewise.language.classifier.encoder_source import FOLDER_VARIABLE, READER_VARIABLE
from platewise_functions import manifest
from platewise_functions.needs import Need
from platewise_infra.cloud.bundles import ENCODER_FOLDER, LAMBDA, Bundles
from platewise_infra.cloud.common import excuse, log_group
from platewise_infra.cloud.config import Config

RUNTIME = lambda_.Runtime(
    f"python{LAMBDA.python}", lambda_.RuntimeFamily.PYTHON, supports_snap_start=True
)
ARCHITECTURE = lambda_.Architecture.ARM_64
# API Gateway gives up at 30 s. A step may wait on a model several times.
TIMEOUT_SECONDS = {"api": 29, "web": 10, "steps": 120, "scheduled": 300}
# Lambda shares out processors by memory: 1,769 MB buys a whole one.
MEMORY_MB = 1024
PLANNER_MEMORY_MB = 1769
# A snapshot is paid for by the month. These are the slow starts that a person waits on.
WORTH_A_SNAPSHOT = ("chat", "onboarding", "plan_actions")


class LambdaFunction(Construct):
    """A function that may only log and trace, until other constructs grant what it needs."""

    def __init__(
        self,
        scope: Construct,
        entry: manifest.Function,
        *,
        code: lambda_.Code,
        layers: list[lambda_.LayerVersion],
        config: Config,
    ) -> None:
        super().__init__(scope, entry.name)
        self.name, self.group = entry.name, entry.group
        self.needs, self.router = entry.needs, entry.router

        logs, snap_start = log_group(self), config.snap_start and entry.name in WORTH_A_SNAPSHOT
        self._role = iam.Role(self, "Role", assumed_by=iam.ServicePrincipal("lambda.amazonaws.com"))
        logs.grant_write(self._role)
        excuse(self._role, "IAM5[Resource::*]", "X-Ray's two write actions take no resource.")

        self._function = lambda_.Function(
            self,
            "Function",
            description=f"{config.name}: {entry.group}/{entry.name}",
            code=code,
            handler=f"{entry.module}.handler",
            layers=layers,
            runtime=RUNTIME,
            architecture=ARCHITECTURE,
            memory_size=PLANNER_MEMORY_MB if Need.PLANNER in self.needs else MEMORY_MB,
            timeout=Duration.seconds(TIMEOUT_SECONDS[entry.group]),
            environment=config.limit_variables if self.needs else None,
            role=self._role,
            log_group=logs,
            tracing=lambda_.Tracing.ACTIVE,
            snap_start=lambda_.SnapStartConf.ON_PUBLISHED_VERSIONS if snap_start else None,
        )
        excuse(self._function, "L1", "The layers' wheels and .pyc files are built for one Python.")
        if Need.READER in self.needs:
            self.configure({FOLDER_VARIABLE: f"/opt/{ENCODER_FOLDER}"})
        # The readers then refuse to go on without the encoder, so the site's /health can name it.
        if Need.READER in self.needs or self.group == "web":
            self.configure({READER_VARIABLE: "encoder"})
        # What callers invoke. SnapStart speeds up only published versions.
        self.target: lambda_.IFunction = self._function
        if snap_start:
            self.target = self._function.add_alias("live")
            Annotations.of(self._function).acknowledge_warning(
                "@aws-cdk/aws-lambda:snapStartRequirePublish", "The alias publishes one."
            )

    def allow(
        self, actions: list[str], resource: str, conditions: Mapping[str, object] | None = None
    ) -> None:
        self._role.add_to_policy(
            iam.PolicyStatement(actions=actions, resources=[resource], conditions=conditions)
        )

    def configure(self, variables: Mapping[str, str]) -> None:
        for name, value in variables.items():
            self._function.add_environment(name, value)


class Functions(Construct):
    """All the functions. They share one code bundle, and each has only the layers that it needs."""

    def __init__(self, scope: Construct, id: str, *, bundles: Bundles, config: Config) -> None:
        super().__init__(scope, id)
        every = bundles.layers(~Need.NOTHING)
        layers = {name: self._layer(name, folder) for name, folder in every.items()}
        code = lambda_.Code.from_asset(str(bundles.code))
        self._all = [
            LambdaFunction(
                self,
                entry,
                code=code,
                layers=[layers[name] for name in bundles.layers(entry.needs)],
                config=config,
            )
            for group in get_args(manifest.Group)
            for entry in manifest.functions(group)
        ]

    def __iter__(self) -> Iterator[LambdaFunction]:
        return iter(self._all)

    def of(self, group: manifest.Group) -> list[LambdaFunction]:
        return [function for function in self if function.group == group]

    def _layer(self, name: str, folder: Path) -> lambda_.LayerVersion:
        return lambda_.LayerVersion(
            self,
            f"{name}Layer",
            description=f"Platewise: {name}",
            code=lambda_.Code.from_asset(str(folder)),
            compatible_runtimes=[RUNTIME],
            compatible_architectures=[ARCHITECTURE],
        )
