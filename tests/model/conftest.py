"""These tests are collected only with the model server that `make test-model` starts."""

import os

collect_ignore_glob = [] if "TEST_MODEL_URL" in os.environ else ["test_*.py"]
