"""`@behavior`: what makes a function a behaviour, and the behaviours that this process knows."""

import hashlib
import inspect
import linecache
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, overload

import numpy as np
from PIL import ImageColor

from flock3d.behaviors.arguments import settings_from
from flock3d.behaviors.bird import RESERVED
from flock3d.behaviors.columns import State
from flock3d.core.declarations import Names, Section, declarations
from flock3d.core.errors import Flock3DError
from flock3d.engine.ir import FLOAT, INT
from flock3d.engine.table import Shape
from flock3d.engine.values.value import Vec

USUAL_PRIORITY = 50.0  # after keeping clear of things and of one another, and before flocking
COLORS = ("#ff5fd2", "#00d0d0", "#b388ff", "#a4e000", "#ffb38a")  # none is a built-in one's

Function = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Behavior:
    function: Function
    settings: type[Section]  # its arguments
    state: Mapping[str, Any]  # what each bird remembers for it, with the starting values
    priority: float  # the highest is granted first
    when: tuple[Function, ...]  # of a bird: this concerns it now if all hold. Each is asked of those that are left
    replaces: Names  # behaviours that the birds concerned then do not have
    color: str
    states: tuple[State, ...]  # in which a bird has it
    on: Function | None  # of a species' context: whether it is on. Otherwise it is on where [behaviors] names it
    label: str  # in the inspector; none, if it never steers
    senses: Names  # the inspector's name for each of its sets of neighbours
    source: tuple[str, str] | None  # of a user's: the name of its file or cell, and the SHA-256 of that text

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """One rule may build on another."""
        return self.function(*arguments, **keywords)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def is_built_in(self) -> bool:
        return _is_built_in(self.function)

    @property
    def tally(self) -> str:
        """For a user's rule, the column that counts a bird's requests as x, and those that were trimmed as y."""
        return "" if self.is_built_in else f"{self.name} tally"

    @property
    def starts(self) -> Mapping[str, Any]:
        """The columns that it adds, with their starting values."""
        return {**self.state, self.tally: np.zeros(3)} if self.tally else self.state

    @property
    def shapes(self) -> dict[str, Shape]:
        """State is real numbers, unless it starts as one of numpy's whole numbers."""
        return {
            name: Shape(INT if isinstance(start, np.integer) else FLOAT, np.ndim(start) > 0)
            for name, start in self.starts.items()
        }


# A new one replaces the whole mapping, so that whoever holds the old can tell that it is out of date.
_known: Mapping[str, Behavior] = {}


def known() -> Mapping[str, Behavior]:
    return _known


def named_ones() -> Names:
    """Those that a scene can name in [behaviors]."""
    return tuple(name for name, each in _known.items() if each.on is None)


def channel_names() -> Names:
    """Their state."""
    return tuple(dict.fromkeys(channel for name in named_ones() for channel in _known[name].state))


def lost_since(before: Mapping[str, Behavior]) -> Names:
    """The rules, arguments and states that `known` once had, and that are gone or now of another kind."""
    lost: list[str] = []
    for name, old in before.items():
        if name in _known:
            lost += (f"{name}.{part}" for part, _ in _parts(old) - _parts(_known[name]))
        else:
            lost.append(name)
    return tuple(sorted(lost))


def _parts(rule: Behavior) -> set[tuple[str, object]]:
    arguments = {(name, declared.type) for name, declared in declarations(rule.settings).items()}
    return {*arguments, *rule.shapes.items()}


def settings_of(name: str) -> type[Section]:
    if name in _known and name not in named_ones():
        raise Flock3DError(f"'{name}' is built in, and is not set under [behaviors]")
    if name not in _known:
        loaded = f" Those loaded are {', '.join(named_ones())}." if named_ones() else ""
        raise Flock3DError(
            f"the behaviour '{name}' is not loaded: name its file with --plugin, or in Python import it first.{loaded}"
        )
    return _known[name].settings


def restore(behaviors: Mapping[str, Behavior]) -> None:
    """Go back to what `known` once gave."""
    global _known
    _known = behaviors


@overload
def behavior(function: Function, /) -> Behavior: ...
@overload
def behavior(**options: Any) -> Callable[[Function], Behavior]: ...
def behavior(
    function: Function | None = None,
    /,
    *,
    state: Mapping[str, Any] | None = None,
    priority: float = USUAL_PRIORITY,
    when: Function | tuple[Function, ...] | None = None,
    replaces: Names | str = (),
    color: str | None = None,
    states: tuple[State, ...] = (State.FLYING,),
    on: Function | None = None,
    switch: bool = False,
    label: str | None = None,
    senses: Names | None = None,
    **_: Any,
) -> Any:
    """Make a function of one bird into a rule that a scene can name. It returns an acceleration in m/s², or None.

    Its other arguments become settings. `state` gives what each bird remembers, with the starting values. The highest
    `priority` is granted first. `when`, a function of the bird, picks those concerned, and for them the rule `replaces`
    the behaviours named. `switch` gives one that has `on` the setting `enabled`, which all others have.
    """
    if _:
        raise Flock3DError(f"@behavior has no option '{next(iter(_))}': use state, priority, when, replaces or color")

    def register(function: Function) -> Behavior:
        if not inspect.isfunction(function) or not function.__name__.isidentifier():
            raise Flock3DError("@behavior goes above a def, and its options are given by name, as in state={...}")
        name = function.__name__
        conditions = () if when is None else when
        shown = name.replace("_", " ") if label is None else label
        made = Behavior(
            function=function,
            settings=settings_from(function, with_switch=switch or on is None),
            state={key: _starting_value(name, key, start) for key, start in dict(state or {}).items()},
            priority=float(priority),
            when=conditions if isinstance(conditions, tuple) else (conditions,),
            replaces=(replaces,) if isinstance(replaces, str) else tuple(replaces),
            color=color or _free_color(name),
            states=states,
            on=on,
            label=shown,
            senses=(shown,) if senses is None else senses,
            source=None if _is_built_in(function) else _source_of(function),
        )
        if not made.is_built_in:
            _check(made)
        restore({**_known, name: made})
        return made

    return register if function is None else register(function)


def _is_built_in(function: Function) -> bool:
    return str(function.__module__).startswith(f"{__package__}.")


def _source_of(function: Function) -> tuple[str, str] | None:
    """None if there is no text, as at Python's prompt."""
    file = function.__code__.co_filename
    linecache.checkcache(file)
    text = "".join(linecache.getlines(file))
    return (Path(file).name, digest_of(text)) if text else None


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _free_color(name: str) -> str:
    """One that the fewest others have. A rule that is defined again keeps its own."""
    if name in _known and _known[name].color in COLORS:
        return _known[name].color
    taken = [each.color for each in _known.values()]
    return min(COLORS, key=taken.count)


def _starting_value(rule: str, name: str, start: Any) -> Any:
    try:
        numbers = np.array([part.raw for part in start] if isinstance(start, Vec) else start, float)
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if numbers.shape not in ((), (3,)) or np.isnan(numbers).any():
        raise Flock3DError(f"the rule {rule}: its state '{name}' must start as a number, or as three")
    return start if isinstance(start, np.integer) else numbers


def _check(new: Behavior) -> None:
    built_in = [each for each in _known.values() if each.is_built_in]
    if any(new.name == each.name for each in built_in):
        raise Flock3DError(f"the rule {new.name} has a built-in one's name; rename it, and add replaces='{new.name}'")
    for name in new.state:
        if name in RESERVED or any(name in each.state for each in built_in) or not str(name).isidentifier():
            raise Flock3DError(f"the rule {new.name}: its state cannot be named '{name}'; choose another word")
    for name in set(new.replaces) - _known.keys():
        raise Flock3DError(f"the rule {new.name} cannot replace '{name}': use any of {', '.join(sorted(_known))}")
    try:
        ImageColor.getrgb(new.color)
    except (AttributeError, TypeError, ValueError):
        raise Flock3DError(f'the rule {new.name}: its color must be one such as "#ff8800" or "orange"') from None
