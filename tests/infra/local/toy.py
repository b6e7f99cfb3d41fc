"""A tiny stack, to test the local machinery apart from the product. This is its one handler."""

import base64
import json

built = []


def build(settings):
    built.append(settings.table_name)

    def handler(event, context):
        if "routeKey" not in event:
            if event.get("fail"):
                raise TimeoutError("secret words")
            return {"n": event.get("n", 0) + 1, "function": context.function_name}
        if event["rawPath"] == "/crash":
            raise KeyError("secret words")
        if event["rawPath"] == "/mirror":
            body = event["body"]
            raw = base64.b64decode(body) if event["isBase64Encoded"] else body.encode()
            encoded = base64.b64encode(raw).decode()
            return {"statusCode": 201, "body": encoded, "isBase64Encoded": True, "cookies": ["a=1"]}
        return {"statusCode": 200, "body": json.dumps(event)}

    return handler


def route(method, path, public=False):
    scopes = None if public else ["platewise/api"]
    return {"method": method, "path": path, "function": "toy", "scopes": scopes}


def keys(partition, sort):
    return [
        {"AttributeName": partition, "KeyType": "HASH"},
        {"AttributeName": sort, "KeyType": "RANGE"},
    ]


DESCRIPTION = {
    "table": {
        "KeySchema": keys("pk", "sk"),
        "AttributeDefinitions": [
            {"AttributeName": name, "AttributeType": "S"}
            for name in ("pk", "sk", "dueShard", "dueAt")
        ],
        "GlobalSecondaryIndexes": [
            {
                "IndexName": "due",
                "KeySchema": keys("dueShard", "dueAt"),
                "Projection": {"ProjectionType": "KEYS_ONLY"},
            }
        ],
        "BillingMode": "PAY_PER_REQUEST",
    },
    "timeToLive": "expiresAt",
    "functions": {
        "toy": {
            "module": __name__,
            "timeout": 5,
            "environment": {
                "TABLE_NAME": "${table}",
                "STATE_MACHINE_ARN": "${stateMachine}",
                "COGNITO_DOMAIN": "${cloud:domain}",
                "MAX_STEPS": "4",
            },
        }
    },
    "routes": [
        route("GET", "/things/{rest+}"),
        route("GET", "/things/{thing_id}"),
        route("GET", "/things/mine"),
        route("POST", "/mirror"),
        route("GET", "/crash"),
        route("GET", "/open", public=True),
    ],
    "stateMachine": {
        "StartAt": "Wait?",
        "States": {
            "Wait?": {
                "Type": "Choice",
                "Choices": [{"Variable": "$.wait", "IsPresent": True, "Next": "Wait"}],
                "Default": "Step",
            },
            "Wait": {
                "Type": "Task",
                "Resource": "arn:aws:states:::lambda:invoke.waitForTaskToken",
                "Parameters": {
                    "FunctionName": "${function:toy}",
                    "Payload": {"token.$": "$$.Task.Token"},
                },
                "End": True,
            },
            "Step": {
                "Type": "Task",
                "Resource": "${function:toy}",
                "Retry": [{"ErrorEquals": ["States.ALL"], "MaxAttempts": 2, "BackoffRate": 1}],
                "Catch": [{"ErrorEquals": ["States.ALL"], "Next": "Caught"}],
                "End": True,
            },
            "Caught": {"Type": "Pass", "End": True},
        },
    },
}
