"""The CDK app that cdk.json runs."""

import json
import sys
from pathlib import Path

from aws_cdk import App, Validations
from cdk_nag import AwsSolutionsChecks

from platewise_infra.cloud import CHECKOUT
from platewise_infra.cloud.bundles import BundleError, Bundles, build_bundles
from platewise_infra.cloud.config import Config, ConfigError
from platewise_infra.cloud.stack import PlatewiseStack


def synthesise(app: App, bundles: Bundles, *configs: Config) -> Path:
    """Write a template for each config, and return their folder. A cdk-nag finding stops it."""
    for config in configs:
        PlatewiseStack(app, config=config, bundles=bundles)
    Validations.of(app).add_plugins(AwsSolutionsChecks(app))
    return Path(app.synth().directory)


def synthesise_without_code(folder: Path, *configs: Config) -> Path:
    """The same templates around empty bundles: quick, and for reading only."""
    flags = json.loads((CHECKOUT / "cdk.json").read_text(encoding="utf-8"))["context"]
    app = App(outdir=str(folder / "cdk.out"), context=flags)
    return synthesise(app, Bundles.empty(folder / "bundles"), *configs)


def main() -> None:
    app = App()
    try:
        config = Config.from_context(app.node.get_all_context())
        bundles = build_bundles()
    except (ConfigError, BundleError) as error:
        sys.exit(str(error))
    synthesise(app, bundles, config)


if __name__ == "__main__":
    main()
