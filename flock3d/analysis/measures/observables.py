"""`@observable`, and evaluating a user's function of a frame."""

import copy
import inspect
import logging
import numbers
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from flock3d.analysis.measures.definition import Quantity
from flock3d.analysis.measures.table import MEASURES
from flock3d.behaviors.observables import AbsentError, Observable, registered_observables, restore_observables
from flock3d.core.errors import Flock3DError
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

RESERVED_NAMES = (*MEASURES, "t", "seed", "error")
EMPTY_REDUCTION_ERRORS = (ValueError, ArithmeticError, IndexError, RuntimeWarning)  # as from the maximum of nothing

Function = TypeVar("Function", bound=Callable[..., Any])

log = logging.getLogger(__name__)


def observable(function: Function, /) -> Function:
    """Make a function from a frame to a number into a column of the metrics and of sweeps, and a live plot.

    It returns NaN where it is undefined. The function itself is unchanged, and can still be called.
    """
    if not (inspect.isfunction(function) and function.__name__.isidentifier()):
        raise Flock3DError("@observable goes above a def, and takes no options")
    name = function.__name__
    if name in RESERVED_NAMES:
        raise Flock3DError(f"the observable {name} has the name of a built-in measure or column; give it another name")
    try:
        inspect.signature(function).bind("frame")
    except TypeError:
        raise Flock3DError(f"the observable {name} must take a frame, and need no other argument") from None
    restore_observables({**registered_observables(), name: Observable(name, function)})
    return function


def quantity_of(name: str) -> Quantity:
    """How to label a built-in measure or an observable."""
    if name in MEASURES:
        return MEASURES[name]
    known = registered_observables().get(name)
    summary = (inspect.getdoc(known.function) or "").partition("\n\n")[0] if known else ""
    return Quantity(name.replace("_", " "), help=summary or "An observable of your own.")


def check_distinct(columns: list[str]) -> None:
    """Only a user's name can make two columns alike."""
    for name in columns:
        if columns.count(name) > 1:
            raise Flock3DError(f"two columns would be named '{name}'; give your observable or measure another name")


def evaluate(observable: Observable, frame: Frame) -> float:
    """It is NaN if the frame lacks a species or a channel that the function reads, or has no birds for it to reduce."""
    guarded = _guarded(frame)
    try:
        value = observable.function(guarded)
    except AbsentError as absent:
        _warn_once(f"The observable {observable.name} is left empty where there is no {absent.description}.")
        return np.nan
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        assert isinstance(guarded.species, _Lookup)
        if isinstance(error, EMPTY_REDUCTION_ERRORS) and guarded.species.read and not any(guarded.species.read):
            return np.nan
        raise Flock3DError(
            f"the observable {observable.name}{_place_of(error)}, at {frame.time:g} {frame.units.time}: "
            f"it raises {type(error).__name__}: {error}"
        ) from error
    return _as_float(observable, value)


class _Lookup(dict[str, Any]):
    """A frame's species or a species' channels. Its errors can be told from those of a user's own dictionaries."""

    def __init__(self, noun: str, entries: Mapping[str, Any]) -> None:
        super().__init__(entries)
        self._noun = noun
        self.read: list[Any] = []  # the values that have been looked up

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            others = f", only {', '.join(self)}" if self else ""
            raise AbsentError(name, f"{self._noun} {name!r}{others}")
        self.read.append(super().__getitem__(name))
        return self.read[-1]


def _guarded(frame: Frame) -> Frame:
    species = {name: _with_guarded_channels(birds) for name, birds in frame.species.items()}
    return replace(frame, species=_Lookup("species", species), trimmed=_Lookup("trimmed share of", frame.trimmed))


def _with_guarded_channels(birds: Birds) -> Birds:
    guarded = copy.copy(birds)
    vars(guarded)["channels"] = _Lookup("channel", birds.channels)
    return guarded


@cache
def _warn_once(message: str) -> None:
    log.warning(message)


def _place_of(error: BaseException) -> str:
    """The line of the function that `evaluate` called, unless that is not written in Python."""
    _, *inner_frames = traceback.extract_tb(error.__traceback__)
    if not inner_frames:
        return ""
    place = inner_frames[0]
    quote = f" (`{place.line}`)" if place.line else ""
    return f", in {Path(place.filename).name} at line {place.lineno}{quote}"


def _as_float(observable: Observable, value: Any) -> float:
    if value is np.ma.masked or (value is None and observable.may_return_none):
        return np.nan
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, numbers.Real | np.bool_):
        return float(value)
    if value is None:
        found = "None; return np.nan where it is undefined"
    elif isinstance(value, np.ndarray):
        found = f"an array of shape {value.shape}; reduce it, as with .mean()"
    else:
        found = f"a {type(value).__name__}"
    raise Flock3DError(f"the observable {observable.name} must return one number, not {found}")
