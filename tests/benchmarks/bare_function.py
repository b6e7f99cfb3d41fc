"""The yardstick for cold starts: the same framework and a DynamoDB client, and nothing else."""

import os

import boto3
from aws_lambda_powertools import Logger
from fastapi import FastAPI
from mangum import Mangum

logger = Logger(service="bare")
dynamodb = boto3.client("dynamodb")
app = FastAPI(openapi_url=None)


@app.get("/{path:path}")
def read():
    key = {"pk": {"S": "nobody"}, "sk": {"S": "nothing"}}
    return {"found": "Item" in dynamodb.get_item(TableName=os.environ["TABLE_NAME"], Key=key)}


handler = Mangum(app, lifespan="off")
