"""The table of subcommands, and `main`, which prepares the arguments and reports errors."""

import difflib
import glob
import io
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from flock3d.cli.analyze import analyze
from flock3d.cli.calibrate import calibrate
from flock3d.cli.doctor import doctor
from flock3d.cli.options.groups import expand_option_groups
from flock3d.cli.page import page
from flock3d.cli.render import render
from flock3d.cli.run import run
from flock3d.cli.scenes import scenes
from flock3d.cli.sweep import sweep
from flock3d.cli.view import view
from flock3d.core.errors import OUT_OF_MEMORY, Flock3DError
from flock3d.core.files.paths import exists
from flock3d.core.release import VERSION
from flock3d.engine.errors import VariableError

COMMANDS: tuple[Callable[..., None], ...] = (view, scenes, run, render, page, analyze, sweep, calibrate, doctor)
COMMAND_NAMES = [command.__name__ for command in COMMANDS]
HELP_FLAGS = ["-h", "--help"]
SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"  # cmd and PowerShell leave them to the program

app = typer.Typer(
    help="Birds that flock, flee and perch. `flock3d [SCENE]` is short for `flock3d view [SCENE]`.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": HELP_FLAGS},
)
for command in COMMANDS:
    app.command()(expand_option_groups(command))


@app.callback(invoke_without_command=True)
def _global_options(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        typer.echo(f"flock3d {VERSION}")
        raise typer.Exit


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not SHELL_EXPANDS_WILDCARDS:
        arguments = [name for argument in arguments for name in _expand_wildcards(argument)]
    if not (arguments and _is_command(arguments[0])):
        arguments = ["view", *arguments]
    _use_utf8_output()
    logging.basicConfig(format="%(message)s")
    try:
        app(arguments, prog_name="flock3d")
    except (Flock3DError, VariableError) as error:
        _exit_with_error(str(error))
    except MemoryError:
        _exit_with_error(OUT_OF_MEMORY)


def _is_command(word: str) -> bool:
    """A misspelt command counts too, so that it is reported as one, unless it names a file."""
    if word in (*COMMAND_NAMES, *HELP_FLAGS, "--version"):
        return True
    is_misspelt = bool(difflib.get_close_matches(word, COMMAND_NAMES, cutoff=0.8))
    return is_misspelt and not (exists(Path(word)) or exists(Path(f"{word}.toml")))


def _expand_wildcards(argument: str) -> list[str]:
    """The files that * and ? match, sorted, or else the argument itself. Brackets are literal, as usual on Windows."""
    pattern = os.path.expanduser(argument).replace("[", "[[]")  # noqa: PTH111 - a Path would drop the / of `frames/`
    return sorted(glob.glob(pattern)) or [argument]  # noqa: PTH207 - Path.glob takes no absolute pattern


def _use_utf8_output() -> None:
    """On Windows a redirected stream uses a legacy code page, which lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _exit_with_error(message: str) -> NoReturn:
    typer.echo(f"flock3d: {message}", err=True)
    sys.exit(2)
