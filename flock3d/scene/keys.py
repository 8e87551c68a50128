"""Reading and changing settings by dotted key."""

import os
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import numpy as np
from pydantic import ValidationError

from flock3d.core.declarations import Section, Setting, declarations, on_the_way
from flock3d.core.errors import Flock3DError
from flock3d.scene.validation import Conflict, ConflictError, explain, unknown_key

Root = TypeVar("Root", bound=Section)
Changes = Mapping[str, Any]

MOST_FAULTS_LISTED = 5


def get_value(root: Section, key: str) -> Any:
    if not isinstance(key, str):
        raise Flock3DError(f'a key is text, such as "cohesion.radius", not {key!r}')
    value: Any = root
    holder, table = root, ""
    for name in key.split("."):
        if isinstance(value, Section) and name in declarations(type(value)):
            holder, table, value = value, name, getattr(value, name)
        elif isinstance(value, dict) and declarations(type(holder))[table].kind == "named":
            value = holder.entry(table, name)
        elif isinstance(value, tuple) and name.isdecimal():
            value = value[_index(value, name, key)]
        else:
            raise Flock3DError(unknown_key(type(root), key))
    return value


def with_changes(root: Root, changes: Changes) -> Root:
    """A copy with all the changes made and checked together. A table is merged; a list is replaced whole.

    Named tables hold only the keys that they are given. None takes a key, or a whole named table, out again.
    """
    draft: Any = root
    for key, value in flatten(changes).items():
        *tables, declared = on_the_way(type(root), key)
        if declared is None:
            raise Flock3DError(unknown_key(type(root), key))
        if any(table and table.kind == "named" for table in tables):
            draft = _put_in_named(root, draft, key, declared, value)
        elif not (declared.kind in ("table", "tables", "named") and value == {}):
            draft = _put(draft, key.split("."), lambda _, new=value: new, key)  # type: ignore[misc]
    try:
        return type(root).model_validate(draft)
    except ValidationError as error:
        faults = dict.fromkeys(explain(type(root), fault, draft) for fault in error.errors()[:MOST_FAULTS_LISTED])
        conflicts = all(isinstance(fault.get("ctx", {}).get("error"), Conflict) for fault in error.errors())
        raise (ConflictError if conflicts else Flock3DError)("; ".join(faults)) from None


def differences(old: Section, new: Section, prefix: str = "") -> dict[str, Any]:
    """The changes that make one into the other. A list is one value."""
    changes: dict[str, Any] = {}
    for name, value in new:
        if isinstance(value, Section):
            changes |= differences(getattr(old, name), value, f"{prefix}{name}.")
        elif declarations(type(new))[name].kind == "named":
            changes |= _differences_in_named(getattr(old, name), value, f"{prefix}{name}.")
        elif value != getattr(old, name):
            changes[prefix + name] = plain(value)
    return changes


def _differences_in_named(old: Changes, new: Changes, prefix: str) -> dict[str, Any]:
    changes: dict[str, Any] = {prefix + name: None for name in old if name not in new}
    for name, value in new.items():
        if isinstance(value, Mapping) and name in old:
            changes |= _differences_in_named(old[name], value, f"{prefix}{name}.")
        elif name not in old or value != old[name]:
            changes |= flatten({name: value}, prefix)
    return changes


def flatten(changes: Changes, prefix: str = "") -> dict[str, Any]:
    """Nested tables as dotted keys, with values as a file holds them. A `set` or an empty table is one value."""
    flat: dict[str, Any] = {}
    for name, value in changes.items():
        if isinstance(value, Mapping) and value and not f"{prefix}{name}".endswith(".set"):
            flat |= flatten(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = plain(value)
    return flat


def plain(value: Any) -> Any:
    if isinstance(value, Section):
        return value.model_dump(mode="json", exclude_none=True)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value


def _put_in_named(root: Section, draft: Any, key: str, declared: Setting, value: Any) -> Any:
    names, is_list = key.split("."), declared.kind in ("names", "points")
    if value is None or (value == [] and not is_list):  # TOML has no null
        return _put(draft, names[:-1], lambda table: {name: table[name] for name in table if name != names[-1]}, key)
    if names[-1].isdecimal():  # the rest of the list may not be there yet
        whole = key.rpartition(".")[0]
        draft = _put(draft, names[:-1], lambda items: items or plain(get_value(root, whole)), key)
    return _put(draft, names, lambda old: old if value == {} else value, key)


def _put(holder: Any, names: list[str], change: Callable[[Any], Any], key: str) -> Any:
    """Open only the tables on the way to the key, so that the others are not validated again."""
    if not names:
        return change(holder)
    name, rest = names[0], names[1:]
    if isinstance(holder, list | tuple) and name.isdecimal():
        items, index = list(holder), _index(holder, name, key)
        items[index] = _put(items[index], rest, change, key)
        return items
    if not isinstance(holder, Section | dict) or name.isdecimal():
        above = ".".join(key.split(".")[: -len(names)])
        if isinstance(holder, list | tuple):
            raise Flock3DError(
                f"{above} is a list: write [[{above}]] in a file, or name an item, as in {above}.0.{name}"
            )
        raise Flock3DError(f"{key}: {above} has no item {name}")
    table = dict(holder)
    table[name] = _put(table.get(name, {}), rest, change, key)
    return table


def _index(items: list[Any] | tuple[Any, ...], name: str, key: str) -> int:
    if float(name) >= len(items):  # int() raises on thousands of digits
        raise Flock3DError(f"{key}: there is no item {name} in a list of {len(items)} (items count from 0)")
    return int(name)
