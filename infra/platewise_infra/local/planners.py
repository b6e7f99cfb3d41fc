"""The planner in processes of its own, once several people plan at the same time.

On AWS each plan has a function to itself. Here all would share one interpreter with every read.
"""

import io
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, KeysView
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from platewise.data import packaged_catalogue
from platewise.domain.food.recipes import Dish

_MOST_PROCESSES = max(1, min(4, (os.cpu_count() or 1) - 1))
Planner = Callable[[Any], Any]


class _Pickler(pickle.Pickler):
    """Sends each dish as its place in `dishes`, and a packaged one by its id besides."""

    def __init__(self, file: IO[bytes], dishes: list[Dish]) -> None:
        super().__init__(file)
        self._dishes, self._places = dishes, {id(dish): n for n, dish in enumerate(dishes)}

    def reducer_override(self, value: Any) -> Any:
        """A request's sets may be the keys of a dict."""
        return (frozenset, ([*value],)) if isinstance(value, KeysView) else NotImplemented

    def persistent_id(self, value: Any) -> Any:
        if type(value) is not Dish:
            return None
        if id(value) in self._places:
            return self._places[id(value)]
        self._places[id(value)] = len(self._dishes)
        self._dishes.append(value)
        if packaged_catalogue().dishes.get(value.id) is value:
            return value.id
        return (value.recipe, value.amounts, value.variant, value.unweighed)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], dishes: list[Dish]) -> None:
        super().__init__(file)
        self._dishes = dishes

    def persistent_load(self, sent: Any) -> Dish:
        if isinstance(sent, int):
            return self._dishes[sent]
        self._dishes.append(
            packaged_catalogue().dishes[sent] if isinstance(sent, str) else Dish(*sent)
        )
        return self._dishes[-1]


def _send(pipe: IO[bytes], value: Any, dishes: list[Dish]) -> None:
    whole = io.BytesIO()
    _Pickler(whole, dishes).dump(value)
    pickle.dump(whole.getvalue(), pipe)
    pipe.flush()


def _receive(pipe: IO[bytes], dishes: list[Dish]) -> Any:
    return _Unpickler(io.BytesIO(pickle.load(pipe)), dishes).load()


class Planners:
    """Called as `plan_week` is. A process ends when this one does, at the end of its input."""

    def __init__(self, plan_here: Planner) -> None:
        self._plan_here, self._here = plan_here, threading.Lock()
        self._idle = SimpleQueue[subprocess.Popen[bytes] | None]()
        self._is_crowded = False
        for _ in range(_MOST_PROCESSES):
            self._idle.put(None)

    def __call__(self, request: Any) -> Any:
        if not self._is_crowded and self._here.acquire(blocking=False):
            try:
                return self._plan_here(request)
            finally:
                self._here.release()
        self._is_crowded, process = True, self._idle.get()
        try:
            with suppress(OSError, EOFError, TypeError, pickle.PickleError):
                process = process if process and process.poll() is None else _started()
                assert process.stdin is not None
                assert process.stdout is not None
                dishes: list[Dish] = []
                _send(process.stdin, request, dishes)
                return _receive(process.stdout, dishes)
        finally:
            self._idle.put(process)
        return self._plan_here(request)  # if the planner itself failed, it does so again here


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )


def install() -> None:
    from platewise.agents import coach

    if not isinstance(plan_here := vars(coach)["plan_week"], Planners):
        vars(coach)["plan_week"] = Planners(plan_here)


def _serve() -> None:
    from platewise.domain.meals.planner.search import plan_week

    with suppress(EOFError, KeyboardInterrupt):
        while True:
            dishes: list[Dish] = []
            _send(sys.stdout.buffer, plan_week(_receive(sys.stdin.buffer, dishes)), dishes)


if __name__ == "__main__":
    _serve()
