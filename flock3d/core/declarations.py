"""How a setting is declared. Validation, messages, the panel and the reference page all read the one declaration."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

Vector = tuple[float, float, float]
Pair = tuple[float, float]
Range = Pair
Names = tuple[str, ...]
Texts = str | Names  # one text, or a list of them
Ids = tuple[int | str, ...]  # of birds; in recorded tracks, also their names

Kind = Literal[
    "switch",
    "whole",
    "number",
    "pair",
    "vector",
    "choice",
    "text",
    "names",
    "ids",
    "points",  # a list of vectors
    "table",
    "tables",  # a list of tables, such as [[trees]]
    "named",  # a table for each name that the user chooses, such as [species.NAME]
    "changes",  # a free-form table, such as an event's `set`
]

# What a change to a setting affects during a run.
ChangeScope = Literal[
    "live",  # the next step
    "world",  # the next step, once the world has been rebuilt
    "restart",  # nothing until the next restart
    "view",  # only what is shown or measured, never the flight
    "never",  # the change is refused
]

KIND_OF_TYPE: dict[object, Kind] = {
    bool: "switch",
    int: "whole",
    float: "number",
    Pair: "pair",
    Vector: "vector",
    str: "text",
    Texts: "text",
    Names: "names",
    Ids: "ids",
}


class Requirement(NamedTuple):
    """A condition without which a setting has no effect."""

    description: str  # a noun phrase, to follow "it needs" or "without"
    is_met: Callable[[Any, Any], object]  # called with the `Scene`, and a `Species` that has the setting


@dataclass(frozen=True)
class SettingMeta:
    """A setting's constraints and presentation: all that it declares besides its type, default, help and label."""

    unit: str = ""
    within: Range | None = None  # the allowed range of each number in the value
    slider: Range | None = None  # the useful part of that range; without it the panel shows a text field
    max_length: int | None = None  # of a list, a text or a table
    logarithmic: bool = False  # of the slider
    is_path: bool = False  # in a scene file, the value is relative to that file
    has_node: bool = False  # the path ends in # and the name of a node in that file
    in_panel: bool = True
    change: ChangeScope | None = None  # by default that of the enclosing table, or else "live"
    needs: Requirement | None = None
    enabled_by: str = ""  # for a table: the key that disables the others while it is 0, false or "off"
    is_held: bool = False  # the window sets it while a key is held down, and clears it on release
    is_command: bool = False  # a boolean that resets itself after one step; a button in the panel
    choices: Callable[[], Names] | None = None  # for choices that depend on the loaded plugins
    is_open: bool = False  # text that is none of the choices passes, for the validator of an enclosing table to judge
    entries: "Callable[[str], type[Section]] | None" = None  # for named tables: the class of the one with a name


def setting(default: Any, help: str, label: str | None = None, **meta: Any) -> Any:
    """Declare a setting. The keywords are the fields of `SettingMeta`."""
    options = SettingMeta(**meta)
    field: Any = Field(default, description=help, title=label, max_length=options.max_length)
    field.metadata += [options, _Validators(default, options)]
    return field


@dataclass(frozen=True)
class Setting:
    """A declaration, as `declarations` reads it back from a pydantic field."""

    label: str
    help: str
    default: Any
    type: Any  # the annotation, without `| None`
    meta: SettingMeta

    @property
    def choices(self) -> tuple[Any, ...]:
        if self.meta.choices:
            return self.meta.choices()
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @cached_property
    def section(self) -> "type[Section] | None":
        """The class of this table, or of each table in this list. None for any other setting."""
        inner = get_args(self.type)[0] if get_origin(self.type) is tuple else self.type
        is_class = get_origin(inner) is None and isinstance(inner, type)
        return inner if is_class and issubclass(inner, Section) else None

    @property
    def kind(self) -> Kind:
        if self.choices:
            return "choice"
        if self.section:
            return "table" if self.section is self.type else "tables"
        if self.meta.entries:
            return "named"
        return KIND_OF_TYPE.get(self.type, "points" if self.meta.within else "changes")

    @property
    def allowed(self) -> str:
        """The allowed values in words, such as "a number from 0 to 200 m/s"."""
        words = {
            "switch": "true or false",
            "whole": "a whole number",
            "number": "a number",
            "pair": "two numbers, each",
            "vector": "three numbers [x, y, z], each",
            "choice": " or ".join(f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in self.choices),
            "text": "text in quotes",
            "names": "a list of names, each in quotes",
            "ids": f"a list of up to {self.meta.max_length or 0:,} ids, each a whole number from 0 or a name in quotes",
            "table": "a table of keys",
            "named": "a table for each name",
            "tables": "a list of tables",
            "points": f"a list of up to {self.meta.max_length or 0:,} [x, y, z], each number",
            "changes": "a table of keys",
        }[self.kind]
        if self.meta.choices:
            words += ", or a name from a plugin that is loaded"
        if self.type == Texts:
            words += ", or a list of texts"
        if self.kind == "text" and self.meta.max_length:
            words += f", of up to {self.meta.max_length} characters"
        if self.meta.within:
            low, high = (f"{bound:,}".removesuffix(".0") for bound in self.meta.within)
            words += f" from {low} to {high} {self.meta.unit}".rstrip()
        return words


class Section(BaseModel):
    """A table of a scene file. Subclasses declare its keys with `setting`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def entry(self, table: str, name: str) -> "Section":
        """The named table `[table.name]`, with the keys that it leaves out filled in.

        A subclass that declares named tables overrides this.
        """
        raise NotImplementedError


# Users never see the messages below: scene/validation.py writes one from the declaration.


@dataclass(frozen=True)
class _Validators:
    """Adds to a field's schema only the validators that it needs, so that an unchanged table costs no Python call."""

    default: Any
    meta: SettingMeta

    def __get_pydantic_core_schema__(self, annotation: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(annotation)
        declared = Setting("", "", self.default, _without_none(annotation), self.meta)
        if self.meta.within:
            schema = core_schema.no_info_after_validator_function(partial(_check_range, self.meta.within), schema)
        if declared.section and self.default is not None:
            return schema
        return core_schema.no_info_before_validator_function(partial(_coerce_input, declared), schema)


def _coerce_input(declared: Setting, value: Any) -> Any:
    if declared.meta.within and any(isinstance(each, bool) for each in _as_sequence(value)):
        raise ValueError("true and false are not numbers")
    if declared.type == Texts and not all(isinstance(each, str) for each in _as_sequence(value)):
        raise ValueError("not text")  # pydantic would report each member of the union under a key of its own
    if declared.meta.is_path and any("\0" in str(each) for each in _as_sequence(value)):
        raise ValueError("no file has that name")
    if declared.kind == "ids":
        return tuple(map(_coerce_id, _split_ids(value) if isinstance(value, str) else _as_sequence(value)))
    if declared.default is None and isinstance(value, list) and not value:
        return None  # TOML has no null, so [] stands for it
    if isinstance(value, str) and declared.choices:
        return _match_choice(value, declared.choices, declared.meta.is_open)
    return value


def _split_ids(typed: str) -> list[int | str]:
    """From a list as it is typed in the panel or after `--set`. Digits are a number, unless they are in quotes."""
    items = re.findall(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]*[^,\s]))""", typed.strip().strip("[]"))
    return [int(bare) if bare.isdecimal() else double or single or bare for double, single, bare in items]


def _coerce_id(value: object) -> int | str:
    if isinstance(value, float) and value.is_integer():  # as a compositor shows it
        value = int(value)
    if isinstance(value, str) or (type(value) is int and 0 <= value < 2**63):
        return value
    raise ValueError("not an id")


def _check_range(within: Range, value: Any) -> Any:
    low, high = within
    if isinstance(value, int | float):
        is_allowed = low <= value <= high
    else:
        numbers = np.asarray(() if value is None else value)
        is_allowed = not numbers.size or low <= numbers.min() <= numbers.max() <= high
    if not is_allowed:
        raise ValueError("out of range")
    return value


def _as_sequence(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]


def _match_choice(typed: str, choices: tuple[object, ...], is_open: bool) -> object:
    """Match regardless of letter case, surrounding spaces and a leading plus sign, so that " X" is the axis "+x"."""
    if typed in choices:
        return typed
    wanted = typed.strip().lower().removeprefix("+")
    for choice in choices:
        if str(choice).lower().removeprefix("+") == wanted:
            return choice
    if is_open:
        return typed
    raise ValueError("not one of the choices")


def _without_none(annotation: Any) -> Any:
    if get_origin(annotation) in (Union, UnionType) and annotation != Texts:
        (annotation,) = set(get_args(annotation)) - {NoneType}
    return annotation


@cache
def declarations(section: type[Section]) -> dict[str, Setting]:
    """The settings of a table by name, in the order declared."""
    settings = {}
    for name, field in section.model_fields.items():
        meta = next((item for item in field.metadata if isinstance(item, SettingMeta)), SettingMeta())
        label = field.title or name.replace("_", " ")
        settings[name] = Setting(label, field.description or "", field.default, _without_none(field.annotation), meta)
    return settings
