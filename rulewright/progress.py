"""Says how far a long job has got. A quick one says nothing."""

import sys
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Event, Thread

SECONDS_BETWEEN_REPORTS = 1.0


def progress[T](doing: str, items: Collection[T]) -> Iterator[T]:
    due = time.monotonic() + SECONDS_BETWEEN_REPORTS
    for done, item in enumerate(items):
        if time.monotonic() >= due:
            print(f"{doing}: {done:,} of {len(items):,}", file=sys.stderr)
            due = time.monotonic() + SECONDS_BETWEEN_REPORTS
        yield item


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """For a job with nothing to count: says how long it has taken, less and less often."""
    start, finished = time.monotonic(), Event()

    def report() -> None:
        while not finished.wait(SECONDS_BETWEEN_REPORTS + (time.monotonic() - start) / 2):
            print(f"{doing}: {time.monotonic() - start:.0f} s", file=sys.stderr)

    reporter = Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        finished.set()
        reporter.join()
