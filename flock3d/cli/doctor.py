"""`flock3d doctor`: what this machine has and what it can do, as text to paste into a bug report."""

import os
import subprocess
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from flock3d.app.child_python import PYTHON, child_environment
from flock3d.app.doctor.checks import CHECKS, PICTURE_VARIABLE, Check
from flock3d.cli import options
from flock3d.core import extras

PATIENCE = 180  # s for a check; a first compile on a slow machine takes a good part of that
LAST_LINES = 6  # of what a failed check wrote to stderr


def doctor(
    picture: Annotated[Path | None, typer.Option(help="A .png file to keep the test picture in.")] = None,
) -> None:
    """Check this machine, and print a report to paste into a bug report."""
    if picture:
        options.ending_of("--picture", picture, [".png"])
    environment = child_environment() | {PICTURE_VARIABLE: str(picture or "")}
    failed = []
    for check in CHECKS:
        typer.echo(check.title)
        findings, failure = _carry_out(check, environment)
        _say(findings)
        if failure:
            failed.append(check.title)
            _say(f"FAILED: {failure}")
            _say(textwrap.fill(f"Advice: {check.advice}", 110))
    typer.echo(f"\nFailed: {', '.join(failed)}." if failed else "\nNothing failed.")
    if failed:
        raise typer.Exit(1)


def _carry_out(check: Check, environment: dict[str, str]) -> tuple[str, str]:
    """What it found, and why it failed if it did. It gets a process of its own, since a driver can crash or hang."""
    if check.draws and extras.missing("draw"):
        return "not tried: the packages that draw are not installed", ""
    module, name = check.findings.__module__, check.findings.__name__
    program = f"from {module} import {name}; from flock3d.app.doctor.checks import report; report({name})"
    command = [*PYTHON, "-c", program]
    try:
        done = subprocess.run(command, env=environment, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired as overdue:
        return _text(overdue.stdout), f"it did not finish within {PATIENCE} s"
    if done.returncode == 0:
        return _text(done.stdout), ""
    last_words = _text(done.stderr).splitlines()[-LAST_LINES:]
    if done.returncode != 1 or not last_words:
        last_words.insert(0, f"it crashed, with status {done.returncode}")
    return _text(done.stdout), "\n".join(last_words)


def _text(output: bytes | None) -> str:
    return (output or b"").decode("utf-8", "replace").strip()


def _say(text: str) -> None:
    """Indented, and without the user's name in any path, since a bug report is public."""
    home = os.path.expanduser("~").rstrip(os.sep)  # noqa: PTH111 - Path.home raises where there is none
    private = text.replace(home + os.sep, "~" + os.sep) if home else text
    for line in private.splitlines():
        typer.echo(f"  {line}")
