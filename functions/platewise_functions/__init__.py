"""The Lambda functions: thin modules that turn an event into one call of a service."""

import gc
import os

# Lambda names the handler that it is starting. Nearly all that a start makes is kept, so looking
# for garbage in it only costs time. `runtime.entry_point` turns the collector on again.
if os.environ.get("_HANDLER", "").startswith(f"{__name__}."):
    gc.disable()
    # No layer has a pydantic plugin, and looking for one reads every package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
