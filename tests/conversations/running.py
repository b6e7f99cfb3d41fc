"""What both benchmarks share: their options, their sets, and a process for each stack."""

import argparse
import json
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tests.conversations.scene import running_stack

READERS = ("encoder", "offline")


def _positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def _options(arguments, description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("paths", nargs="*", type=Path, help="JSON Lines files, one a writer")
    parser.add_argument("--reader", choices=READERS, help="measure only this one")
    parser.add_argument("--jobs", type=_positive, default=1, help="processes to use")
    parser.add_argument("--only", type=_positive, metavar="N", help="the first N conversations")
    parser.add_argument("--misses", action="store_true", help="print each, which spends the set")
    return parser.parse_args(arguments)


def _read(path):
    try:
        lines = path.read_text(encoding="utf-8").split("\n")
    except OSError as error:
        sys.exit(f"{path}: {error.strerror}")
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield {"writer": path.stem, "source": f"{path.name}:{number}"} | json.loads(line)
        except (ValueError, TypeError):
            sys.exit(f"{path}:{number} is not a JSON object.")


def read_set(folder, paths=()):
    """The conversations of those files, or else of the folder's."""
    paths = paths or sorted((Path(__file__).parent / folder).glob("*.jsonl"))
    return [one for path in paths for one in _read(path)]


def _play_share(play, conversations, environment):
    os.environ.update(environment)
    results = []
    with running_stack() as stack:
        for conversation in conversations:
            try:
                results.append(play(stack, conversation))
            except Exception as error:
                error.add_note(f"While playing {conversation['source']}")
                raise
    return results


def play_all(play, conversations, reader, jobs):
    """In new processes, since a process loads the encoder only once."""
    jobs, results = min(jobs, len(conversations)), [None] * len(conversations)
    with (
        tempfile.TemporaryDirectory() as empty,
        ProcessPoolExecutor(jobs, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        environment = {"PLATEWISE_MODEL_DIR": empty} if reader == "offline" else {}
        shares = [
            pool.submit(_play_share, play, conversations[job::jobs], environment)
            for job in range(jobs)
        ]
        for job, share in enumerate(shares):
            results[job::jobs] = share.result()
    return list(zip(conversations, results, strict=True))


def measure(arguments, description, folder, play, report):
    """The exit status. `report` prints one reader's figures, and says if they meet the aims."""
    options = _options(arguments, description)
    conversations = read_set(folder, options.paths)[: options.only]
    if not conversations:
        sys.exit(f"No conversations: name a file, or add one to tests/conversations/{folder}.")
    met = []
    for reader in [options.reader] if options.reader else READERS:
        start = time.perf_counter()
        results = play_all(play, conversations, reader, options.jobs)
        print(f"\n{reader}: {len(results)} conversations in {time.perf_counter() - start:.0f} s")
        met.append(report(results, options.misses))
    return int(not all(met))


def share(count, among):
    return f"{count}/{among} {count / among:.1%}" if among else "-"


def against_aim(name, figure, met, aim):
    print(f"{name:<42}{figure:>16}  ({'aim' if met else 'MISSED: aim is'} {aim})")
    return met
