"""Paths into a program's inputs, which are any nest of objects, dicts and sequences that ends in values and tables."""

from typing import Any

Path = tuple[str | int, ...]  # the attributes, keys and indices that lead from the inputs to a value

PER_STEP = "now"  # only the inputs under this attribute may change from step to step
CURRENT_TABLE: Path = (PER_STEP, "rows")  # the table that is being stepped
DELAYED_TABLE: Path = (PER_STEP, "seen")  # the same rows, as they were some steps ago
OWN_TABLES = (CURRENT_TABLE, DELAYED_TABLE)  # a row that searches one of these must not find itself


def resolve(inputs: Any, path: Path) -> Any:
    for key in path:
        inputs = inputs[key] if isinstance(key, int) or isinstance(inputs, dict) else getattr(inputs, key)
    return inputs


def changes_per_step(path: Path) -> bool:
    return path[:1] == (PER_STEP,)
