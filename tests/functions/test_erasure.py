"""Deleting an account finishes by itself, and takes the sign-in with it."""

from dataclasses import replace

from botocore.exceptions import ClientError
from botocore.stub import Stubber

from platewise.adapters import aws
from platewise.adapters.cognito import CognitoDirectory
from platewise.services.account import delete_account
from platewise.services.runs.sweeper import sweep
from tests.support.calls import intercepted
from tests.support.people import BODY, make_plan, ok, sign_up
from tests.support.ticks import own_stack


def test_the_sweeper_finishes_a_deletion_that_broke_off():
    def failing(call, proceed):
        if call.operation == "BatchWriteItem":
            raise ClientError({"Error": {"Code": "ThrottlingException"}}, call.operation)
        return proceed()

    with own_stack() as (stack, ctx):
        api = stack.client("ada")
        sign_up(api)
        make_plan(api)
        with intercepted(stack, failing):
            assert api.delete("/api/v1/account").status_code == 202
        assert ok(api.put("/api/v1/profile", json=BODY), 409)["code"] == "account_being_deleted"
        assert sweep(ctx.for_request(60), ctx.clock.now())["erased"] == 1
        assert list(ctx.store.everything(api.user_id)) == []
        sign_up(api)


def test_the_cognito_user_goes_too_and_a_repeat_does_no_harm(ctx):
    deployed = replace(ctx.for_request(60), directory=CognitoDirectory("us-east-1_pool"))
    with Stubber(aws.client("cognito-idp")) as cognito:
        cognito.add_response(
            "admin_delete_user", {}, {"UserPoolId": "us-east-1_pool", "Username": "sub"}
        )
        cognito.add_client_error("admin_delete_user", "TooManyRequestsException")
        cognito.add_client_error("admin_delete_user", "UserNotFoundException")
        assert [delete_account(deployed, "sub") for _ in range(3)] == [True, False, True]
