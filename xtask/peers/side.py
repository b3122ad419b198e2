"""Be one side of a case of `cargo xtask bench`.

xtask/src/bench/exchange.rs describes the task, which is the one argument, and the reply.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class Task:
    """What to do, and where the input is."""

    folder: Path
    kind: str
    settings: Any
    threads: int
    method: str
    gpu: bool


@dataclass
class Reply:
    """The outcome of doing it once."""

    name: str
    seconds: float
    answer: list[float]
    peak: float | None = None
    records: int | None = None


Run = Callable[[], Reply]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """Return the seconds that `work` takes, and what it makes."""
    start = time.perf_counter()
    made = work()
    return time.perf_counter() - start, made


def serve(prepare: Callable[[Task], Run | None]) -> None:
    """Prepare the task, and then run it once for each line of input."""
    given = json.loads(sys.argv[1])
    work, folder = given.pop("work"), Path(given.pop("folder"))
    run = prepare(Task(folder, work["kind"], work.get("settings"), **given))
    print("ready" if run else "unable", flush=True)
    while run and sys.stdin.readline():
        print(json.dumps(asdict(run())), flush=True)
