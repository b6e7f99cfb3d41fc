"""The stack on AWS, in CDK: the only description of what runs the functions."""

from pathlib import Path

# Deploying needs the lock file and cdk.json, so it is always done from a checkout.
CHECKOUT = Path(__file__).resolve().parents[3]
