"""Progress bars. They are drawn on stderr, and only if that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from flock3d.sim.frame import Span

ProgressCallback = Callable[[float], None]


@contextmanager
def progress_bar(total: float, label: str = "Flying") -> Iterator[ProgressCallback]:
    """Yield a function that takes how much of `total` is done."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda completed: bar.update(task, completed=completed)


@contextmanager
def flight_progress(end: float, loop: Span | None) -> Iterator[ProgressCallback]:
    """Yield a function that takes the simulated time, s. A loop's reference run comes first, at negative times."""
    lead_in = loop.seconds if loop else 0
    with progress_bar(lead_in + end) as report:
        yield lambda time: report(lead_in + time)
