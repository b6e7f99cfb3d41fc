"""Chat with a model, scored by what ends up stored. Exits with 1 when a figure misses its aim.

By default the model is a replay of model-written replies to the real prompts.
"""

import argparse
import json
import sys
from pathlib import Path

from platewise_infra.cli.user_settings import user_variables
from tests.benchmarks.bench_conversations import report
from tests.conversations.chatting import play_chat
from tests.conversations.replay import Replay
from tests.conversations.running import read_set
from tests.conversations.scene import running_stack
from tests.support.model_server import ModelServer
from tests.support.plausible_model import tokens_in


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="JSON Lines files, one a writer")
    parser.add_argument("--configured", action="store_true", help="use LLM_PROVIDER's model")
    parser.add_argument("--builtin", action="store_true", help="use no model, to compare")
    parser.add_argument("--unanswered", type=Path, help="write prompts with no reply here")
    parser.add_argument("--misses", action="store_true", help="print each, which spends the set")
    options, replay = parser.parse_args(), Replay()
    with ModelServer(replay) as server:
        variables = {} if options.builtin else server.variables
        if options.configured:
            variables = {name.upper(): value for name, value in user_variables().items()}
            if variables.get("LLM_PROVIDER", "builtin").lower() == "builtin":
                sys.exit("Set LLM_PROVIDER, and its key, in the environment or in .env.")
        with running_stack(variables) as stack:
            conversations = read_set("with_a_model", options.paths)
            results = [(one, play_chat(stack, one)) for one in conversations]
    met = report(results, options.misses, least_right=0.95, most_wrong=0, most_taps=1)
    rounds = [asked for asked in server.requests if asked.reply_name == "chat"]
    tokens = sum(tokens_in(json.dumps(asked.body, separators=(",", ":"))) for asked in rounds)
    if rounds:
        print(f"{len(rounds)} rounds of {tokens // len(rounds):,} tokens, ", end="")
        print(f"{len(replay.unanswered)} with no reply on file")
    if options.unanswered:
        asked = [{"message": m, "round": r} | body for (m, r), body in replay.unanswered.items()]
        options.unanswered.write_text(json.dumps(asked), encoding="utf-8")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
