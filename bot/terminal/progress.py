"""A progress bar for long jobs, on a terminal only."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def tracked(items: Sequence[T], description: str, *, long_from: int) -> Iterable[T]:
    if len(items) < long_from or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import Progress

    def track() -> Iterable[T]:
        # Standard output is left alone, since it may be going to a file.
        console = Console(stderr=True)
        with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
            yield from bar.track(items, description=description)

    return track()
