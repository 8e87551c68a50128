"""Paths into a program's inputs, which are any nest of objects, dicts and sequences that ends in values and tables."""

from collections.abc import Callable, Iterable
from operator import attrgetter, itemgetter
from typing import Any

Path = tuple[Any, ...]  # the attributes, keys and indices that lead from the inputs to a value

PER_STEP = "now"
PER_STEP_INPUTS = ((PER_STEP,), ("kin",))  # only the inputs under these may change from step to step
CURRENT_TABLE: Path = (PER_STEP, "rows")  # the table that is being stepped
DELAYED_TABLE: Path = (PER_STEP, "seen")  # the same rows, as they were some steps ago
OWN_TABLES = (CURRENT_TABLE, DELAYED_TABLE)  # a row that searches one of these must not find itself


def resolve(inputs: Any, path: Path) -> Any:
    for key in path:
        inputs = inputs[key] if isinstance(key, int) or isinstance(inputs, dict) else getattr(inputs, key)
    return inputs


def changes_per_step(path: Path) -> bool:
    return path[:1] in PER_STEP_INPUTS


class PathReader:
    """Resolves many paths quickly, by taking each shared prefix once."""

    def __init__(self, paths: Iterable[Path], inputs: Any) -> None:
        """Later inputs must have dicts where these have."""
        indices: dict[Path, int] = {(): 0}
        self._steps: list[tuple[int, Callable[[Any], Any]]] = []  # the index of a parent, and how to get its child
        self._wanted = []
        for path in paths:
            for depth, key in enumerate(path):
                if path[: depth + 1] not in indices:
                    is_item = isinstance(key, int) or isinstance(resolve(inputs, path[:depth]), dict)
                    self._steps.append((indices[path[:depth]], itemgetter(key) if is_item else attrgetter(str(key))))
                    indices[path[: depth + 1]] = len(self._steps)
            self._wanted.append(indices[path])

    def __call__(self, inputs: Any) -> list[Any]:
        found = [inputs]
        for parent, get in self._steps:
            found.append(get(found[parent]))
        return [found[index] for index in self._wanted]
