"""The `flock3d` command, one file a subcommand."""

import difflib
import glob
import io
import logging
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from flock3d.cli.analyze import analyze
from flock3d.cli.doctor import doctor
from flock3d.cli.render import render
from flock3d.cli.run import run
from flock3d.cli.scenes import scenes
from flock3d.cli.sweep import sweep
from flock3d.cli.view import view
from flock3d.core.errors import OUT_OF_MEMORY, Flock3DError
from flock3d.core.files import exists
from flock3d.core.release import VERSION

COMMANDS = {command.__name__: command for command in (view, scenes, run, render, analyze, sweep, doctor)}
SHELL_EXPANDS = sys.platform != "win32"  # cmd and PowerShell leave wildcards to the program

app = typer.Typer(
    help="Birds that flock, flee and perch. `flock3d [SCENE]` is short for `flock3d view [SCENE]`.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS.values():
    app.command()(command)


@app.callback(invoke_without_command=True)
def _before_any_command(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        typer.echo(f"flock3d {VERSION}")
        raise typer.Exit


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not SHELL_EXPANDS:
        arguments = [name for argument in arguments for name in _expanded(argument)]
    for stream in (sys.stdout, sys.stderr):
        # On Windows a redirected stream has the old code page, which lacks most letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A misspelt command is left to be reported as one, unless it names a file.
    first = arguments[0] if arguments else ""
    misspelt = difflib.get_close_matches(first, COMMANDS, cutoff=0.8) and not (
        exists(Path(first)) or exists(Path(f"{first}.toml"))
    )
    if first not in (*COMMANDS, "-h", "--help", "--version") and not misspelt:
        arguments = ["view", *arguments]
    logging.basicConfig(format="%(message)s")
    try:
        app(arguments, prog_name="flock3d")
    except Flock3DError as error:
        typer.echo(f"flock3d: {error}", err=True)
        sys.exit(2)
    except MemoryError:
        typer.echo(f"flock3d: {OUT_OF_MEMORY}", err=True)
        sys.exit(2)


def _expanded(argument: str) -> list[str]:
    """The files that its * and ? match, in order, or else itself. Brackets are part of a name, as Windows has it."""
    pattern = os.path.expanduser(argument).replace("[", "[[]")  # noqa: PTH111 - a Path would drop the / of `frames/`
    return sorted(glob.glob(pattern)) or [argument]  # noqa: PTH207 - Path.glob takes no absolute pattern
