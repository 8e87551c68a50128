"""Checking the names of the files that a command will write."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from flock3d.core.errors import Flock3DError

PlotOption = Annotated[Path | None, typer.Option(help="A .png, .pdf or .svg file for a plot of the measures.")]


class Output(NamedTuple):
    flag: str
    path: Path | None  # None if the option was not given
    suffixes: Collection[str]  # those that are allowed, in lower case


def check_outputs(*outputs: Output) -> None:
    """Each file must have an allowed suffix, and differ from all the others."""
    flags_by_file: dict[str, str] = {}
    for flag, path, suffixes in outputs:
        if path is None:
            continue
        check_suffix(flag, path, suffixes)
        file = os.path.realpath(path)
        if file in flags_by_file:
            raise Flock3DError(f"{flags_by_file[file]} and {flag} both name {path}; give each its own file")
        flags_by_file[file] = flag


def check_suffix(flag: str, path: Path, suffixes: Collection[str], alternative: str = "") -> None:
    """`alternative` is appended to the error's message."""
    if path.suffix.lower() not in suffixes:
        raise Flock3DError(f"{flag} {path}: the file's name must end in {' or '.join(suffixes)}{alternative}")
