"""`platewise login`."""

from typing import Annotated

import typer

from platewise_infra.cli.options import DataDir, default_data_dir


def login(
    url: Annotated[str, typer.Option("--url", metavar="URL", help="A deployed stack.")],
    data_dir: DataDir = None,
    print_token: Annotated[
        bool, typer.Option(help="Print the access token, for other programs.")
    ] = False,
    forget: Annotated[bool, typer.Option(help="Sign out, and revoke the sign-in.")] = False,
) -> None:
    """Sign in to a deployed stack in the browser, so that --url needs no token."""
    from platewise_infra.cli.connection import address_of
    from platewise_infra.cli.sign_ins import SignIns
    from platewise_infra.cli.terminal import console

    sign_ins = SignIns(data_dir or default_data_dir(), address_of(url))
    if forget:
        sign_ins.forget()
        console(stderr=True).print("Signed out.")
        return
    token = sign_ins.access_token() if print_token else None
    token = token or sign_ins.through_the_browser()
    if print_token:
        print(token)
    else:
        console(stderr=True).print("Signed in. Commands with this --url now need no token.")
