"""The options that `sweep` and `calibrate` share: `--vary` and `--jobs`."""

import re
import tomllib
from typing import Annotated, Any

import numpy as np
import typer

from flock3d.analysis.sweeps.plan import MAX_RUNS
from flock3d.cli.options.changes import parse_setting, parse_toml_value
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import find_setting
from flock3d.engine.environment import MAX_THREADS
from flock3d.scene.settings import Scene

USAGE = "write KEY=START:STOP:COUNT or KEY=A,B,C, as in --vary alignment.weight=0:2:5"
RANGE_USAGE = "write KEY=LOW:HIGH or KEY=A,B,C, as in --vary alignment.weight=0.1:3"
VARIED_TWICE = "a setting is varied twice; give all its values in one --vary"

JobsOption = Annotated[
    int | None, typer.Option(min=0, max=MAX_THREADS, help="Worker processes: by default one per core; with 0, none.")
]


def parse_variations(variations: list[str]) -> dict[str, list[Any]]:
    varied = dict(map(parse_variation, variations))
    if len(varied) < len(variations):
        raise Flock3DError(VARIED_TWICE)
    return varied


def parse_ranges(variations: list[str]) -> dict[str, list[Any] | None]:
    """For a calibration, which also takes a range with no count, and a key alone."""
    ranges = dict(map(_parse_search_range, variations))
    if len(ranges) < len(variations):
        raise Flock3DError(VARIED_TWICE)
    return ranges


def _parse_search_range(variation: str) -> tuple[str, list[Any] | None]:
    if "=" not in variation:
        return variation.strip(), None
    try:
        return parse_variation(f"{variation}:2" if re.fullmatch(r"[^:,]*:[^:,]*", variation) else variation)
    except Flock3DError:
        raise Flock3DError(f"--vary {variation}: {RANGE_USAGE}") from None


def parse_variation(variation: str) -> tuple[str, list[Any]]:
    """The key and its values, in order and without duplicates."""
    key, _, text = (part.strip() for part in variation.partition("="))
    if not text:
        raise Flock3DError(f"--vary {variation}: {USAGE}")
    declared = find_setting(Scene, key)
    kind = declared.kind if declared else None
    values: list[Any]
    if ":" in text and kind != "text":
        values = _parse_range(text, variation)
        if kind == "whole":
            values = [round(value) for value in values]
    else:
        values = _parse_list(key, text)
    if kind == "number":  # so that 1 and 1.0 are one run
        values = [float(value) if type(value) is int else value for value in values]
    return key, list({repr(value): value for value in values}.values())  # a list is not hashable


def _parse_list(key: str, text: str) -> list[Any]:
    try:
        return list(parse_toml_value(f"[{text}]"))
    except tomllib.TOMLDecodeError:  # such as text without quotes
        return [parse_setting(f"{key}={item}")[1] for item in text.split(",")]


def _parse_range(text: str, variation: str) -> list[float]:
    try:
        start, stop, count = map(float, text.split(":"))
    except ValueError:
        raise Flock3DError(f"--vary {variation}: {USAGE}") from None
    min_count = 1 if start == stop else 2
    if not (np.isfinite(stop - start) and count.is_integer() and min_count <= count <= MAX_RUNS):
        raise Flock3DError(f"--vary {variation}: the ends must be finite, and COUNT from 2 to {MAX_RUNS:,} values")
    return [float(f"{value:.12g}") for value in np.linspace(start, stop, int(count))]  # 0.3, not 0.30000000000000004
