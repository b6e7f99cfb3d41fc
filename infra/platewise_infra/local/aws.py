"""Turns this process's AWS into moto, whatever the person's environment and ~/.aws hold."""

import os
import threading

REGION = "us-east-1"
ACCOUNT = "123456789012"

_ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "local",
    "AWS_SECRET_ACCESS_KEY": "local",
    "AWS_DEFAULT_REGION": REGION,
    "AWS_REGION": REGION,
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "BOTO_CONFIG": os.devnull,
}
# The last two would make moto forward calls to a server.
_FOREIGN = ("AWS_", "BOTO", "MOTO_", "TEST_SERVER_MODE", "TEST_PROXY_MODE")

# boto3's default session is not safe for making clients from two threads at once.
session_lock = threading.RLock()
_started = False


def isolate_environment() -> None:
    """Replace every AWS setting of this process with a dummy."""
    for name in list(os.environ):
        if name.startswith(_FOREIGN) and name not in _ENVIRONMENT:
            del os.environ[name]
    os.environ.update(_ENVIRONMENT)


def start() -> None:
    """Start moto, once. It is never stopped: a thread that outlived it would call the real AWS."""
    global _started
    with session_lock:
        isolate_environment()
        if _started:
            return

        # Imported only now, since botocore and moto read the environment as they load.
        from botocore.loaders import Loader
        from moto.core.models import MockAWS

        from platewise_infra.local import moto_patches

        Loader.CUSTOMER_DATA_PATH = os.devnull  # otherwise ~/.aws/models
        moto_patches.apply()
        MockAWS({"stepfunctions": {"execute_state_machine": True}}).start()
        _started = True
