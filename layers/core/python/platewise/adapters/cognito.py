"""The Directory port on Cognito."""

from contextlib import suppress

from platewise.adapters import aws


class CognitoDirectory:
    def __init__(self, user_pool_id: str) -> None:
        self._pool = user_pool_id

    def remove(self, user_id: str) -> None:
        cognito = aws.client("cognito-idp")
        with (
            aws.unavailable_on_error("directory"),
            suppress(cognito.exceptions.UserNotFoundException),
        ):
            # Where people sign in by mail address, a user's name is their subject.
            cognito.admin_delete_user(UserPoolId=self._pool, Username=user_id)
