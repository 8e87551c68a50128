"""How a setting is declared. Validation, messages, the panel and the reference page all read the declaration."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

Vector = tuple[float, float, float]
Pair = tuple[float, float]
Range = Pair
Names = tuple[str, ...]
Texts = str | Names  # one text, or a list of them
Kind = Literal[
    "switch",
    "whole",
    "number",
    "pair",
    "vector",
    "choice",
    "text",
    "names",
    "points",
    "table",
    "tables",
    "named",
    "changes",
]
# How a change takes effect: at once, by rebuilding the world, at the next restart, in the view alone, or not in a run.
Change = Literal["live", "world", "restart", "view", "never"]


class Needs(NamedTuple):
    """What has to hold for a setting to have any effect."""

    words: str
    holds: Callable[[Any, Any], object]  # given the scene, and a species that has the setting


@dataclass(frozen=True)
class Hints:
    """What a declaration says beyond the type, default and help."""

    unit: str = ""
    within: Range | None = None  # the allowed range, of each number in the value
    slider: Range | None = None  # the useful part of that range; without it the value is typed
    most: int | None = None  # items in a list
    logarithmic: bool = False
    is_path: bool = False  # relative to the scene file
    in_panel: bool = True
    change: Change | None = None  # by default that of its table, or else "live"
    needs: Needs | None = None
    switch: str = ""  # of a table, the key that leaves the others idle while it is 0, false or "off"
    held: bool = False  # the window sets it while a key is down, and clears it after
    is_command: bool = False  # a switch that holds for one step, and then turns itself off; a button in the panel
    choices: Callable[[], Names] | None = None  # where they are not known until plugins are loaded
    entries: "Callable[[str], type[Section]] | None" = None  # of a table of named tables, each one's keys


def setting(default: Any, help: str, label: str | None = None, **hints: Any) -> Any:
    """Declare a setting; the keywords are the fields of `Hints`."""
    field: Any = Field(default, description=help, title=label, max_length=hints.get("most"))
    field.metadata.append(Hints(**hints))
    return field


@dataclass(frozen=True)
class Setting:
    """One declaration, read back."""

    label: str
    help: str
    default: Any
    type: Any
    hints: Hints

    @property
    def choices(self) -> tuple[Any, ...]:
        if self.hints.choices:
            return self.hints.choices()
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def section(self) -> "type[Section] | None":
        """The class of this table, or of each table in this list."""
        inner = get_args(self.type)[0] if get_origin(self.type) is tuple else self.type
        return inner if get_origin(inner) is None and isinstance(inner, type) and issubclass(inner, Section) else None

    @property
    def kind(self) -> Kind:
        if self.choices:
            return "choice"
        if self.section:
            return "table" if self.section is self.type else "tables"
        if self.hints.entries:
            return "named"
        simple: dict[Any, Kind] = {bool: "switch", int: "whole", float: "number", Vector: "vector", str: "text"}
        simple |= {Names: "names", Pair: "pair", Texts: "text"}
        return simple.get(self.type, "points" if self.hints.within else "changes")

    @property
    def allowed(self) -> str:
        """The allowed values, in words."""
        words = {
            "switch": "true or false",
            "whole": "a whole number",
            "number": "a number",
            "pair": "two numbers, each",
            "vector": "three numbers [x, y, z], each",
            "choice": " or ".join(f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in self.choices),
            "text": "text in quotes",
            "names": 'a list of names, such as ["flock"]',
            "table": "a table of keys",
            "named": "a table for each name",
            "tables": "a list of tables",
            "points": f"a list of up to {self.hints.most or 0:,} [x, y, z], each number",
            "changes": "a table of keys",
        }[self.kind]
        if self.type == Texts:
            words += ", or a list of such"
        if self.kind == "text" and self.hints.most:
            words += f", of up to {self.hints.most} characters"
        if self.hints.within:
            low, high = self.hints.within
            least, most = (f"{end:,}".removesuffix(".0") for end in (low, high))
            words += f" from {least} to {most} {self.hints.unit}".rstrip()
        return words


class Section(BaseModel):
    """A table of a scene file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def entry(self, table: str, name: str) -> "Section":
        """One of a table of named tables, with every key: those that it leaves out have their defaults."""
        raise NotImplementedError

    @field_validator("*", mode="before")
    @classmethod
    def _read_as_typed(cls, value: Any, info: ValidationInfo) -> Any:
        declared = declarations(cls)[str(info.field_name)]
        if declared.hints.within and any(isinstance(each, bool) for each in _items(value)):
            raise ValueError("true and false are not numbers")
        if declared.type == Texts and not all(isinstance(each, str) for each in _items(value)):
            raise ValueError("not text")  # pydantic would report each arm of the union under a key of its own
        if declared.default is None and isinstance(value, list) and not value:
            return None  # TOML has no null
        if isinstance(value, str) and declared.choices:
            return _chosen(value, declared.choices)
        return value

    @field_validator("*")
    @classmethod
    def _check_range(cls, value: Any, info: ValidationInfo) -> Any:
        within = declarations(cls)[str(info.field_name)].hints.within
        if within and value is not None:
            numbers = np.asarray(value)
            if np.any((numbers < within[0]) | (numbers > within[1])):
                raise ValueError("out of range")
        return value


def _items(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _chosen(typed: str, choices: tuple[Any, ...]) -> Any:
    for choice in choices:
        if str(choice).lower().removeprefix("+") == typed.strip().lower().removeprefix("+"):
            return choice
    raise ValueError("not one of the choices")


@cache
def declarations(section: type[Section]) -> dict[str, Setting]:
    """The settings of a table by name, in the order declared."""
    found = {}
    for name, field in section.model_fields.items():
        declared = field.annotation
        if get_origin(declared) in (Union, UnionType) and declared != Texts:
            (declared,) = set(get_args(declared)) - {NoneType}
        hints = next((item for item in field.metadata if isinstance(item, Hints)), Hints())
        label = field.title or name.replace("_", " ")
        found[name] = Setting(label, field.description or "", field.default, declared, hints)
    return found


def on_the_way(root: type[Section], key: str) -> Iterator[Setting | None]:
    """The declarations of the tables that lead to a dotted key, and then its own. An unknown name ends it with None."""
    found: Setting | None = Setting("", "", None, root, Hints())
    for place, name in enumerate(key.split(".")):
        if found is None:
            return
        if found.hints.entries:
            entry = found.hints.entries(name)
            found = Setting(name.replace("_", " "), entry.__doc__ or "", None, entry, Hints())
        elif not (place and name.isdecimal()):
            found = declarations(found.section).get(name) if found.section else None
        yield found


_FIXED: dict[tuple[type[Section], str], Setting] = {}  # the panel asks for hundreds in each frame


def find_setting(root: type[Section], key: str) -> Setting | None:
    """The declaration of a dotted key such as `trees.0.height`, or None for an unknown key."""
    if (root, key) in _FIXED:
        return _FIXED[root, key]
    *tables, found = on_the_way(root, key)
    if found and not any(each and each.hints.entries for each in tables):  # those depend on the plugins
        _FIXED[root, key] = found
    return found


def change_of(root: type[Section], key: str) -> Change:
    stated = [each.hints.change for each in on_the_way(root, key) if each and each.hints.change]
    return stated[-1] if stated else "live"


def declared_at(root: type[Section], key: str) -> Setting:
    """The declaration of a key that is known to exist."""
    found = find_setting(root, key)
    if found is None:
        raise KeyError(key)
    return found


def all_settings(section: type[Section], prefix: str = "") -> dict[str, Setting]:
    """Every declaration under a table by dotted key, tables included; list items stand as item 0."""
    found = {}
    for name, declared in declarations(section).items():
        found[prefix + name] = declared
        if declared.section:
            found |= all_settings(declared.section, f"{prefix}{name}." + ("0." if declared.kind == "tables" else ""))
    return found
