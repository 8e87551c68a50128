"""Reading, changing and comparing settings by dotted key."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from pydantic import ValidationError

from flock3d.core.declarations import Section, Setting, declarations
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import walk_key
from flock3d.scene.validation import to_user_error, unknown_key_message

Root = TypeVar("Root", bound=Section)
Changes = Mapping[str, Any]  # new values by dotted key, in nested tables, or both


def get_value(root: Section, key: str) -> Any:
    if not isinstance(key, str):
        raise Flock3DError(f'a key is text, such as "cohesion.radius", not {key!r}')
    value: Any = root
    parent = root  # the last Section on the path
    field = ""  # and the name that was read from it
    for name in key.split("."):
        if isinstance(value, Section) and name in declarations(type(value)):
            parent = value
            field = name
            value = getattr(parent, field)
        elif isinstance(value, dict) and declarations(type(parent))[field].kind == "named":
            value = parent.entry(field, name)
        elif isinstance(value, tuple) and name.isdecimal():
            value = value[_checked_index(value, name, key)]
        else:
            raise Flock3DError(unknown_key_message(type(root), key))
    return value


def with_changes(root: Root, changes: Changes) -> Root:
    """A copy with all the changes applied, and then validated together. A table is merged; a list is replaced whole.

    A named table stores only the keys that it is given. None removes such a key, or the whole named table.
    """
    data: Any = root
    for key, value in flatten(changes).items():
        *tables, declared = walk_key(type(root), key)
        if declared is None:
            raise Flock3DError(unknown_key_message(type(root), key))
        is_empty_table = declared.kind in ("table", "tables", "named") and value == {}
        if any(table and table.kind == "named" for table in tables):
            data = _set_in_named_table(root, data, key, declared, value)
        elif not is_empty_table:
            data = _set(data, key, value)
    try:
        return type(root).model_validate(data)
    except ValidationError as error:
        raise to_user_error(type(root), error, data) from None


def differences(old: Section, new: Section, prefix: str = "") -> dict[str, Any]:
    """The changes that turn `old` into `new`. A list counts as one value."""
    changes: dict[str, Any] = {}
    for name, value in new:
        if isinstance(value, Section):
            changes |= differences(getattr(old, name), value, f"{prefix}{name}.")
        elif declarations(type(new))[name].kind == "named":
            changes |= _differences_in_named_tables(getattr(old, name), value, f"{prefix}{name}.")
        elif value != getattr(old, name):
            changes[prefix + name] = plain(value)
    return changes


def _differences_in_named_tables(old: Changes, new: Changes, prefix: str) -> dict[str, Any]:
    changes: dict[str, Any] = {prefix + name: None for name in old if name not in new}
    for name, value in new.items():
        if isinstance(value, Mapping) and name in old:
            changes |= _differences_in_named_tables(old[name], value, f"{prefix}{name}.")
        elif name not in old or value != old[name]:
            changes |= flatten({name: value}, prefix)
    return changes


def flatten(changes: Changes, prefix: str = "") -> dict[str, Any]:
    """Convert nested tables to dotted keys with plain values. An empty table, or one named `set`, stays one value."""
    flat: dict[str, Any] = {}
    for name, value in changes.items():
        key = f"{prefix}{name}"
        if isinstance(value, Mapping) and value and not key.endswith(".set"):
            flat |= flatten(value, f"{key}.")
        else:
            flat[key] = plain(value)
    return flat


def plain(value: Any) -> Any:
    """Convert sections, arrays, paths and collections to the dicts, lists and scalars that a TOML file holds."""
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


def _set(data: Any, key: str, value: Any) -> Any:
    return _update(data, key.split("."), lambda _: value, key)


def _set_in_named_table(root: Section, data: Any, key: str, declared: Setting, value: Any) -> Any:
    *parents, last = key.split(".")
    may_be_empty = declared.kind in ("names", "points")
    if value is None or (value == [] and not may_be_empty):  # TOML has no null, so [] stands for it
        return _update(data, parents, lambda table: {name: table[name] for name in table if name != last}, key)
    if last.isdecimal():  # the table may inherit the list, which then has to be copied in before an item is set
        list_key = ".".join(parents)
        data = _update(data, parents, lambda items: items or plain(get_value(root, list_key)), key)
    return _update(data, [*parents, last], lambda old: old if value == {} else value, key)


def _update(data: Any, path: list[str], change: Callable[[Any], Any], key: str) -> Any:
    """A copy of `data` with `change` applied to the value at `path`. `key` is for error messages.

    Only the sections along the path become dicts. The others stay as they are, so pydantic skips their fields.
    """
    if not path:
        return change(data)
    name, *rest = path
    if isinstance(data, list | tuple) and name.isdecimal():
        items = list(data)
        index = _checked_index(items, name, key)
        items[index] = _update(items[index], rest, change, key)
        return items
    if not isinstance(data, Section | dict) or name.isdecimal():
        parent = ".".join(key.split(".")[: -len(path)])
        if isinstance(data, list | tuple):
            raise Flock3DError(
                f"{parent} is a list: write [[{parent}]] in a file, or name an item, as in {parent}.0.{name}"
            )
        raise Flock3DError(f"{key}: {parent} has no item {name}")
    table = dict(vars(data) if isinstance(data, Section) else data)
    table[name] = _update(table.get(name, {}), rest, change, key)
    return table


def _checked_index(items: Sequence[object], digits: str, key: str) -> int:
    if float(digits) >= len(items):  # int() raises on thousands of digits
        raise Flock3DError(f"{key}: there is no item {digits} in a list of {len(items)} (items count from 0)")
    return int(digits)
