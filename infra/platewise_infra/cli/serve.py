"""`platewise serve`."""

import signal
import threading
from contextlib import suppress
from typing import Annotated

import typer

from platewise_infra.cli.options import DataDir, default_data_dir
from platewise_infra.cli.terminal import logs_aside, stdout


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data_dir: DataDir = None,
) -> None:
    """Serve the API and the web app on this machine, keeping their data."""
    from platewise_infra.cli.user_settings import user_variables
    from platewise_infra.encoder_setup import fetch_encoder
    from platewise_infra.local.folder import DataFolder
    from platewise_infra.local.server import listen, server_for
    from platewise_infra.local.stack import LocalStack

    folder = DataFolder(data_dir or default_data_dir())
    # Uvicorn raises the signal again once it has stopped; this way the stack still closes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        logs_aside(show=True),
        LocalStack(folder.path, user_variables()) as stack,
        listen(port) as listener,
    ):
        port = listener.getsockname()[1]
        stack.serves_at(port)
        url = f"http://127.0.0.1:{port}"
        print(
            f"Platewise is at {url}",
            f"  API reference  {url}/docs",
            f"  Data           {folder.path}",
            "Press Ctrl+C to stop.",
            sep="\n",
            file=stdout(),
            flush=True,
        )
        # Beside the server, which reads by n-grams until the files have come.
        threading.Thread(target=fetch_encoder, daemon=True).start()
        stack.keep_time()
        server_for(stack.gateway).run([listener])
