"""Making settings of a behaviour's arguments."""

import inspect
from collections.abc import Callable
from typing import Any, Literal, get_origin

import numpy as np
from pydantic import create_model
from pydantic.fields import FieldInfo

from flock3d.core.declarations import Section, Vector, setting
from flock3d.core.errors import Flock3DError
from flock3d.engine.ir import INT
from flock3d.engine.values.value import Vec

LARGEST = 1_000_000
SLIDER_REACH = 4  # times the default


def settings_from(function: Callable[..., Any], with_switch: bool) -> type[Section]:
    """A default is a plain value, or a whole declaration made with `setting`."""
    name, parameters = function.__name__, list(inspect.signature(function, eval_str=True).parameters.values())
    if not parameters:
        raise Flock3DError(f"the rule {name} must take the bird as its first argument")
    fields: dict[str, Any] = {"enabled": (bool, setting(True, "Switches the rule on or off."))} if with_switch else {}
    for each in parameters[1:]:
        if each.name in fields or each.name.startswith(("_", "model_")) or hasattr(Section, each.name):
            raise Flock3DError(f"the rule {name}: an argument cannot be named '{each.name}'; choose another word")
        is_declared = isinstance(each.default, FieldInfo)
        kind = _type_of(name, each, each.default.default if is_declared else each.default)
        fields[each.name] = (kind, each.default if is_declared else _declared(name, kind, each.default))
    summary = (inspect.getdoc(function) or "").partition("\n\n")[0]
    section = create_model(name, __base__=Section, __module__=function.__module__, __doc__=summary, **fields)
    section.__qualname__ = f"{name}.settings"  # where pickle will find it
    return section


def _type_of(rule: str, parameter: inspect.Parameter, default: Any) -> Any:
    if get_origin(parameter.annotation) is Literal:
        return parameter.annotation
    if isinstance(default, bool | int | float | str | np.generic):
        kind = type(np.asarray(default).item())
        # Whoever writes `lift=12` expects to be allowed 12.5.
        return float if kind is int and parameter.annotation is not int else kind
    if isinstance(default, tuple | list | np.ndarray | Vec) and len(default) == 3:
        return Vector
    raise Flock3DError(
        f"the rule {rule}: its argument '{parameter.name}' needs a default that is a number, three numbers, a word, "
        "True or False"
    )


def _declared(rule: str, kind: Any, default: Any) -> Any:
    help = f"An argument of {rule}."
    if kind is Vector:
        parts = tuple(float(part.raw if isinstance(default, Vec) else part) for part in default)
        reach = SLIDER_REACH * max(*map(abs, parts), 1)
        return setting(parts, help, within=(-LARGEST, LARGEST), slider=(-reach, reach))
    if kind not in (int, float):
        return setting(default, help)
    if kind is int and abs(default) > np.iinfo(INT).max:
        raise Flock3DError(f"the rule {rule}: a whole argument can be at most {np.iinfo(INT).max}; make it a float")
    reach = SLIDER_REACH * kind(default) or kind(SLIDER_REACH)
    most = max(LARGEST, abs(kind(default)))
    slider = (min(reach, 0), max(reach, 0)) if np.isfinite(reach) else None
    return setting(kind(default), help, within=(-most, most), slider=slider)
