"""Every bound on work, in one place."""

from dataclasses import dataclass
from datetime import timedelta

DEFAULT_MAX_STEPS = 3
DEFAULT_MAX_RETRIES = 3

MESSAGE_CHARACTERS = 2_000
JSON_BODY_BYTES = 256 * 1024
IMPORT_BODY_BYTES = 4 * 1024 * 1024
IMPORT_UNPACKED_BYTES = 500 * 1024 * 1024
# JSON can take 30 times its size once parsed, and a function has 1,024 MB.
IMPORT_UNPACKED_BYTES_OVER_HTTP = 16 * 1024 * 1024
OWN_RECIPES = 1_000
OWN_FOODS = 500
MODEL_CALLS_A_DAY = 200
RUNS_AN_HOUR = 120
PAGE_SIZE = 200

# API Gateway gives up at 30 s.
REQUEST_SECONDS = 25.0
WORKFLOW_WAIT_SECONDS = 20.0
QUESTION_LIFETIME = timedelta(hours=48)
# How often a run may find that its plan or profile changed under it, and plan again.
PERSIST_CONFLICTS = 5
STALL_RESUMES = 3
# StartExecution allows 150 a second in the smaller regions, and people's own runs come first.
WEEKLY_STARTS_A_SECOND = 50
WEEKLY_WORKERS = 5


@dataclass(frozen=True)
class Limits:
    """The two bounds that are settings: `MAX_STEPS`, and `MAX_RETRIES` (attempts in all)."""

    max_steps: int = DEFAULT_MAX_STEPS
    max_retries: int = DEFAULT_MAX_RETRIES
