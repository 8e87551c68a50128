"""The errors that validators raise, and the messages that users see for an invalid key or value."""

import reprlib
from itertools import pairwise
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from flock3d.core.declarations import Section
from flock3d.core.errors import Flock3DError, did_you_mean
from flock3d.core.lookup import all_settings, find_setting, walk_key

MAX_ERRORS_LISTED = 5


class CrossFieldError(ValueError):
    """Raised in a validator for values that are each allowed, but not together. The table's key is prefixed to it."""


class NamedTableError(ValueError):
    """Raised in a validator for an error inside an inner table. Its message begins with the key from there on."""


class ConflictError(Flock3DError):
    """Changes failed only with `CrossFieldError`, so the same values might be valid along with other changes."""


def to_user_error(root: type[Section], error: ValidationError, data: Any) -> Flock3DError:
    """Translate pydantic's error from validating `data` as a `root`."""
    details = error.errors()
    messages = dict.fromkeys(_explain(root, each, data) for each in details[:MAX_ERRORS_LISTED])
    only_conflicts = all(isinstance(_cause(each), CrossFieldError) for each in details)
    error_type = ConflictError if only_conflicts else Flock3DError
    return error_type("; ".join(messages))


def unknown_key_message(root: type[Section], key: str) -> str:
    """A message that suggests the closest known key."""
    if key.endswith("model.flap"):
        return f'{key} no longer exists; use {key.removesuffix("flap")}motion = "flap"'
    candidates = _candidate_keys(root, key)
    suggestion = did_you_mean(key.lower(), candidates)
    if not suggestion:  # perhaps the right name, in the wrong table
        last_name = key.rpartition(".")[2]
        namesakes = [other for other in candidates if other.endswith(f".{last_name}")]
        suggestion = did_you_mean(key.lower(), namesakes or candidates, cutoff=0.3)
    return f"unknown key '{key}'; {suggestion}" if suggestion else f"unknown key '{key}'"


def _candidate_keys(root: type[Section], key: str) -> list[str]:
    """The keys of the innermost named table that `key` leads into, or else all of the root's."""
    section = root
    prefix = ""
    names = key.split(".")
    for depth, (table, entry) in enumerate(pairwise(walk_key(root, key))):
        if table and table.kind == "named" and entry and entry.section:
            section = entry.section
            prefix = ".".join(names[: depth + 2]) + "."
    return list(all_settings(section, prefix))


def _explain(root: type[Section], details: ErrorDetails, data: Any) -> str:
    location = list(details["loc"])
    key = _dotted(location)
    declared = find_setting(root, key)
    cause = _cause(details)
    if isinstance(cause, NamedTableError):
        return f"{key}.{cause}" if key else str(cause)
    if isinstance(cause, CrossFieldError):
        return f"{key}: {cause}" if key else str(cause)
    if declared is None:
        return unknown_key_message(root, key)
    is_list_item = isinstance(location[-1], int)
    if details["type"] == "too_long" and declared.meta.max_length and not is_list_item:
        return f"{key} has more than the limit of {declared.meta.max_length:,} items"
    while isinstance(location[-1], int):  # show the whole vector or list, and not one item of it
        location.pop()
    value = data
    for name in location:
        value = value[name] if isinstance(name, int) else dict(value).get(name)
    return f"{_dotted(location)} = {reprlib.repr(value)} is not allowed: use {declared.allowed}"


def _cause(details: ErrorDetails) -> object:
    """The exception that a validator raised, or None for one of pydantic's own checks."""
    return details.get("ctx", {}).get("error")


def _dotted(location: list[int | str]) -> str:
    return ".".join(map(str, location))
