"""The settings that are tuned. Each is an axis of the unit cube that the optimizer searches."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flock3d.analysis.sweeps.experiment import Varied
from flock3d.analysis.sweeps.plan import are_numbers
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import change_scope, find_setting, get_setting
from flock3d.scene.keys import plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.validation import ConflictError, unknown_key_message

MAX_TUNED = 12
LOGARITHMIC_RATIO = 10  # a range whose ends differ by this factor or more is searched by its logarithm
DIGITS = 3  # significant; what is tried is then exactly what is printed and saved

Vary = Mapping[str, Iterable[Any] | None] | Iterable[str]  # with no values, a key has its slider's range or its choices


@dataclass(frozen=True)
class Interval:
    key: str
    low: float
    high: float
    followers: Mapping[str, float] = field(default_factory=dict)  # other keys, each set to this multiple of the value

    def at(self, fraction: float) -> dict[str, Any]:
        if 0 < LOGARITHMIC_RATIO * self.low <= self.high:
            value = self.low * (self.high / self.low) ** fraction
        else:
            value = self.low + fraction * (self.high - self.low)
        # A narrow range far from zero needs more digits.
        size = max(abs(self.low), abs(self.high)) / (self.high - self.low)
        value = min(max(rounded(value, DIGITS + int(math.log10(max(size, 1)))), self.low), self.high)
        changes = {self.key: value} | {key: rounded(factor * value) for key, factor in self.followers.items()}
        return {key: allowed(key, each) for key, each in changes.items()}

    @property
    def extremes(self) -> list[dict[str, Any]]:
        return [self.at(0), self.at(1)]


@dataclass(frozen=True)
class Choice:
    key: str
    values: Sequence[Any]

    def at(self, fraction: float) -> dict[str, Any]:
        return {self.key: self.values[min(int(fraction * len(self.values)), len(self.values) - 1)]}

    @property
    def extremes(self) -> list[dict[str, Any]]:
        return [{self.key: value} for value in self.values]


Axis = Interval | Choice


def changes_at(axes: Sequence[Axis], point: Iterable[float]) -> dict[str, Any]:
    return {key: value for axis, at in zip(axes, point, strict=True) for key, value in axis.at(float(at)).items()}


def extreme_values(axes: Sequence[Axis]) -> Varied:
    return {key: [each[key] for each in axis.extremes] for axis in axes for key in axis.at(0)}


def rounded(value: float, digits: int = DIGITS) -> float:
    return float(f"{value:.{digits}g}")


def allowed(key: str, value: float) -> float:
    """The nearest value that the setting takes."""
    declared = get_setting(Scene, key)
    low, high = declared.meta.within or (-math.inf, math.inf)
    value = min(max(value, low), high)
    return round(value) if declared.kind == "whole" else float(value)


def requested_axes(vary: Vary, scene: Scene) -> list[Axis]:
    """Numbers stand for the range between the least and the greatest. Any other values are the choices."""
    keys = list(vary) if isinstance(vary, Iterable) and not isinstance(vary, str) else [vary]
    if not all(isinstance(key, str) for key in keys):
        raise Flock3DError('vary must give each key a range, as in vary={"flock.noise": (0.1, 3)}')
    if not 0 < len(keys) <= MAX_TUNED:
        raise Flock3DError(f"calibration tunes 1 to {MAX_TUNED} settings of your choice, not {len(keys)}")
    return [_axis(key, vary[key] if isinstance(vary, Mapping) else None, scene) for key in dict.fromkeys(keys)]


def _axis(key: str, given: Iterable[Any] | None, scene: Scene) -> Axis:
    declared = find_setting(Scene, key)
    if declared is None:
        raise Flock3DError(unknown_key_message(Scene, key))
    if key == "seed" or key.startswith("compare") or change_scope(Scene, key) in ("view", "never"):
        raise Flock3DError(f"{key} cannot be tuned, since it is no setting of the flight")
    if given is None:
        given = (False, True) if declared.kind == "switch" else declared.choices or declared.meta.slider
    values = plain(list(given)) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if len(set(map(repr, values))) < 2 or (are_numbers(values) and min(values) == max(values)):
        raise Flock3DError(f"{key} needs a range to be tuned in, from a low value to a high one, or several choices")
    for value in values:
        with suppress(ConflictError):  # other tuned values may resolve it
            with_changes(scene, {key: value})
    return Interval(key, min(values), max(values)) if are_numbers(values) else Choice(key, values)
