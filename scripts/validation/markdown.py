"""Formatting results as Markdown, and marking those that miss the reported figure."""

from collections.abc import Iterable, Sequence
from typing import Any

from numpy.typing import NDArray

MISS_SUFFIX = ", miss**"


def mean_and_deviation(values: NDArray[Any], digits: int = 2) -> str:
    return f"{values.mean():.{digits}f} ± {values.std(ddof=1):.{digits}f}"


def compare_with_range(values: NDArray[Any], low: float, high: float, digits: int = 2) -> str:
    """The mean and standard deviation, marked as a miss if the mean lies outside the range."""
    return mark_miss(mean_and_deviation(values, digits), unless=low <= values.mean() <= high)


def mark_miss(text: str, *, unless: bool) -> str:
    return text if unless else f"**{text}{MISS_SUFFIX}"


def count_misses(markdown: str) -> int:
    return markdown.count(MISS_SUFFIX)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))
