"""Fetches the sentence encoder ahead of its first use, for `make` and for commands."""

import argparse
import sys

from platewise.language.classifier.encoder_source import (
    FOLDER_VARIABLE,
    NoEncoderError,
    encoder_files,
    needs_fetching,
)

REMEDY = f"Connect to huggingface.co, or set {FOLDER_VARIABLE} to a folder that has its files."


def fetch_encoder(*, required: bool = False) -> bool:
    """Whether the files are now at hand. It speaks on standard error, and only of a download."""
    fetching = needs_fetching()
    if fetching:
        print("Fetching the sentence encoder (23 MB, first time only)...", file=sys.stderr)
    try:
        encoder_files(insist=required)
    except NoEncoderError as error:
        if required:
            print(f"The sentence encoder is needed. {error} {REMEDY}", file=sys.stderr)
        elif fetching:
            print(f"{error} Text will be read by n-grams alone.", file=sys.stderr)
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Fetch the sentence encoder, if it is not here.")
    parser.add_argument("--required", action="store_true", help="fail without it")
    required = parser.parse_args().required
    if not fetch_encoder(required=required) and required:
        sys.exit(1)


if __name__ == "__main__":
    main()
