"""Putting a refused key or value into words."""

import difflib
import reprlib
from itertools import pairwise
from typing import Any

from pydantic_core import ErrorDetails

from flock3d.core.declarations import Section, all_settings, find_setting, on_the_way
from flock3d.core.errors import Flock3DError


def unknown_key(root: type[Section], key: str) -> str:
    if key.endswith("model.flap"):
        return f'{key} no longer exists; use {key.removesuffix("flap")}motion = "flap"'
    known = list(all_settings(root))
    names = key.split(".")
    for place, (table, entry) in enumerate(pairwise(on_the_way(root, key))):
        if table and table.kind == "named" and entry and entry.section:
            known = list(all_settings(entry.section, ".".join(names[: place + 2]) + "."))
    same_ending = [other for other in known if other.endswith("." + key.rsplit(".", 1)[-1])]
    nearest = difflib.get_close_matches(key.lower(), known, n=1, cutoff=0.75)
    nearest = nearest or difflib.get_close_matches(key.lower(), same_ending or known, n=1, cutoff=0.3)
    return f"unknown key '{key}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")


def explain(root: type[Section], fault: ErrorDetails, draft: Any) -> str:
    place = list(fault["loc"])
    key = ".".join(map(str, place))
    declared = find_setting(root, key)
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        return str(cause)
    if isinstance(cause, Conflict):
        return f"{key}: {cause}" if key else str(cause)
    if declared is None:
        return unknown_key(root, key)
    if fault["type"] == "too_long" and declared.hints.most and key.rpartition(".")[2].isidentifier():
        return f"{key} has more than the limit of {declared.hints.most:,} items"
    while isinstance(place[-1], int):
        place.pop()
    for name in place:
        draft = draft[name] if isinstance(name, int) else dict(draft).get(name)
    return f"{'.'.join(map(str, place))} = {reprlib.repr(draft)} is not allowed: use {declared.allowed}"


class Conflict(ValueError):
    """Raised by a table whose values are each allowed but do not go together."""


class Refusal(ValueError):
    """Raised by a table for a fault in one of its named tables, which is already in words."""


class ConflictError(Flock3DError):
    """Changes that were refused only for a `Conflict`."""
