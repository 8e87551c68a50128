"""Shorthands for `setting`, for the kinds of quantity that many tables declare."""

from typing import Any

from flock3d.core.declarations import Vector, setting

COORDINATE_RANGE = (-100_000, 100_000)  # m
SEED_RANGE = (0, 2**63 - 1)


def weighting(default: float, help: str, label: str | None = None, **meta: Any) -> Any:
    return setting(default, help, label, within=(0, 10), slider=(0, 4), **meta)


def distance(default: float, help: str, slider_max: float, label: str | None = None, **meta: Any) -> Any:
    return setting(default, help, label, unit="m", within=(0, 10_000), slider=(0, slider_max), **meta)


def point(default: Vector | None, help: str, label: str | None = None, **meta: Any) -> Any:
    return setting(default, help, label, unit="m", within=COORDINATE_RANGE, slider=(-50, 50), **meta)


def speed(default: float, help: str, minimum: float = 0.01) -> Any:
    return setting(default, help, unit="m/s", within=(minimum, 200), slider=(minimum, 30))
