"""Turning a rule's arguments into a table of settings."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_origin

import numpy as np
from pydantic import create_model
from pydantic.fields import FieldInfo

from flock3d.core import declarations
from flock3d.core.declarations import Section, Vector
from flock3d.core.errors import Flock3DError
from flock3d.engine.dtypes import INT
from flock3d.engine.values import Vec

DEFAULT_LIMIT = 1_000_000  # of the magnitude of an argument that declares no range
SLIDER_FACTOR = 4  # its slider runs to this many times its default


class _Described(NamedTuple):
    default: Any
    help: str = ""
    unit: str = ""
    within: tuple[float, float] | None = None
    slider: tuple[float, float] | None = None


def setting(
    default: Any,
    help: str = "",
    *,
    unit: str = "",
    within: tuple[float, float] | None = None,
    slider: tuple[float, float] | None = None,
) -> Any:
    """The default of a rule's argument, with its tooltip, its unit, its allowed range and its slider's range.

    The slider spans the allowed range, unless it is given its own.
    """
    return _Described(default, help, unit, within, slider)


def switch() -> Any:
    """The declaration of `enabled`."""
    return declarations.setting(True, "Switches the rule on or off.")


def settings_from(
    owner: str, function: Callable[..., Any], leading: tuple[str, ...], with_switch: bool = False
) -> type[Section]:
    """Each argument after the `leading` ones has a default: a plain value, a `setting`, or a whole declaration.

    `owner` begins a message, as in "the rule dive".
    """
    rule = function.__name__
    parameters = list(inspect.signature(function, eval_str=True).parameters.values())
    if len(parameters) < len(leading) or any(each.default is not each.empty for each in parameters[1 : len(leading)]):
        first = "first argument" if len(leading) == 1 else "first arguments"
        raise Flock3DError(f"{owner} must take {' and '.join(leading)} as its {first}")
    fields: dict[str, Any] = {"enabled": (bool, switch())} if with_switch else {}
    for parameter in parameters[len(leading) :]:
        name = parameter.name
        if name in fields or name.startswith(("_", "model_")) or hasattr(Section, name):
            raise Flock3DError(f"{owner}: an argument cannot be named '{name}'; choose another word")
        fields[name] = _field_of(owner, parameter)
    summary = (inspect.getdoc(function) or "").partition("\n\n")[0]
    section = create_model(rule, __base__=Section, __module__=function.__module__, __doc__=summary, **fields)
    section.__qualname__ = f"{rule}.settings"  # where pickle will find it
    return section


def _field_of(owner: str, parameter: inspect.Parameter) -> tuple[Any, Any]:
    """The argument's type and its declaration."""
    default = parameter.default
    if isinstance(default, FieldInfo):
        return _type_of(owner, parameter, default.default), default
    described = default if isinstance(default, _Described) else _Described(default)
    kind = _type_of(owner, parameter, described.default)
    return kind, _declare(owner, parameter.name, kind, described)


def _type_of(owner: str, parameter: inspect.Parameter, default: Any) -> Any:
    if get_origin(parameter.annotation) is Literal:
        return parameter.annotation
    if isinstance(default, bool | int | float | str | np.generic):
        kind = type(np.asarray(default).item())
        # Whoever writes `lift=12` expects to be allowed 12.5.
        return float if kind is int and parameter.annotation is not int else kind
    if isinstance(default, tuple | list | np.ndarray | Vec) and len(default) == 3:
        return Vector
    raise Flock3DError(
        f"{owner}: its argument '{parameter.name}' needs a default that is a number, three numbers, a word, "
        "True or False"
    )


def _declare(owner: str, name: str, kind: Any, described: _Described) -> Any:
    default = described.default
    help = str(described.help) or f"An argument of {owner}."
    if kind not in (int, float, Vector):
        if described.within or described.slider:
            raise Flock3DError(f"{owner}: its argument '{name}' is not a number, so it can have no range")
        return declarations.setting(default, help)

    if kind is Vector:
        default = tuple(float(each.raw if isinstance(default, Vec) else each) for each in default)
    else:
        default = kind(default)
    magnitude = max(map(abs, default)) if kind is Vector else abs(default)
    limit = max(DEFAULT_LIMIT, magnitude)
    within = _checked_range(owner, name, "within", described.within) or (-limit, limit)
    slider = _checked_range(owner, name, "slider", described.slider)
    if kind is int and max(map(abs, within)) > np.iinfo(INT).max:
        raise Flock3DError(f"{owner}: a whole argument can be at most {np.iinfo(INT).max}; make it a float")
    for what, numbers in (("default", default), ("slider", slider or ())):
        if np.any(np.less(numbers, within[0]) | np.greater(numbers, within[1])):
            raise Flock3DError(f"{owner}: the {what} of its argument '{name}' is not within {within}")
    slider = slider or (within if described.within else _default_slider(kind, default, magnitude))
    return declarations.setting(default, help, unit=str(described.unit), within=within, slider=slider)


def _checked_range(owner: str, name: str, option: str, given: Any) -> tuple[float, float] | None:
    if given is None:
        return None
    with suppress(TypeError, ValueError):
        low, high = given
        if -np.inf < low < high < np.inf:
            return np.asarray(low).item(), np.asarray(high).item()
    raise Flock3DError(f"{owner}: {option}= of its argument '{name}' must be two finite numbers, the lower first")


def _default_slider(kind: Any, default: Any, magnitude: float) -> tuple[float, float] | None:
    if kind is Vector:
        end = SLIDER_FACTOR * max(magnitude, 1)
        return -end, end
    end = SLIDER_FACTOR * default or kind(SLIDER_FACTOR)
    return (min(end, 0), max(end, 0)) if np.isfinite(end) else None
