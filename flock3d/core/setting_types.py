"""Kinds of setting that several tables share."""

from typing import Any

from flock3d.core.declarations import Vector, setting

ANYWHERE = (-100_000, 100_000)
SEEDS = (0, 2**63 - 1)


def weighting(default: float, help: str, label: str | None = None, **hints: Any) -> Any:
    return setting(default, help, label, within=(0, 10), slider=(0, 4), **hints)


def distance(default: float, help: str, widest: float, label: str | None = None, **hints: Any) -> Any:
    return setting(default, help, label, unit="m", within=(0, 10_000), slider=(0, widest), **hints)


def point(default: Vector | None, help: str, label: str | None = None, **hints: Any) -> Any:
    return setting(default, help, label, unit="m", within=ANYWHERE, slider=(-50, 50), **hints)


def speed(default: float, help: str, least: float = 0.01) -> Any:
    return setting(default, help, unit="m/s", within=(least, 200), slider=(least, 30))
