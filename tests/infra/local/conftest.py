import boto3
import pytest

from platewise_infra.local.stack import LocalStack
from tests.infra.local.toy import DESCRIPTION


@pytest.fixture
def toy():
    with LocalStack(description=DESCRIPTION) as running:
        yield running


@pytest.fixture(scope="session")
def dynamodb():
    from platewise_infra.local import aws

    aws.start()
    return boto3.client("dynamodb")
