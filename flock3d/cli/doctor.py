"""`flock3d doctor`: report what this machine has and can do, as text to paste into a bug report."""

import os
import subprocess
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from flock3d.app.child_python import PYTHON, child_environment
from flock3d.app.doctor.checks import CHECKS, PICTURE_VARIABLE, Check, report
from flock3d.cli.options.outputs import check_suffix
from flock3d.core import extras

CHECK_TIMEOUT_SECONDS = 180  # a first compile on a slow machine takes a good part of this
STDERR_TAIL_LINES = 6
LINE_WIDTH = 110


class CheckResult(NamedTuple):
    findings: str
    error: str | None = None


def doctor(
    picture: Annotated[Path | None, typer.Option(help="A .png file to keep the test picture in.")] = None,
) -> None:
    """Check this machine, and print a report to paste into a bug report."""
    if picture:
        check_suffix("--picture", picture, [".png"])
    environment = child_environment() | {PICTURE_VARIABLE: str(picture or "")}
    failed = []
    for check in CHECKS:
        typer.echo(check.title)
        result = _run_check(check, environment)
        _print_indented(result.findings)
        if result.error:
            failed.append(check.title)
            _print_indented(f"FAILED: {result.error}")
            _print_indented(textwrap.fill(f"Advice: {check.advice}", LINE_WIDTH))
    if failed:
        typer.echo(f"\nFailed: {', '.join(failed)}.")
        raise typer.Exit(1)
    typer.echo("\nNothing failed.")


def _run_check(check: Check, environment: dict[str, str]) -> CheckResult:
    """Each check gets its own process, since a driver can crash or hang."""
    if check.draws and extras.missing("draw"):
        return CheckResult("not tried: the packages that draw are not installed")
    program = f"{_import_as(check.findings, 'check')}; {_import_as(report, 'run')}; run(check)"
    try:
        process = subprocess.run(
            [*PYTHON, "-c", program], env=environment, capture_output=True, timeout=CHECK_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired as timeout:
        return CheckResult(_decode(timeout.stdout), f"it did not finish within {CHECK_TIMEOUT_SECONDS} s")
    if process.returncode == 0:
        return CheckResult(_decode(process.stdout))
    error_lines = _decode(process.stderr).splitlines()[-STDERR_TAIL_LINES:]
    if process.returncode != 1 or not error_lines:  # a check that fails in an orderly way exits with 1 and a message
        error_lines.insert(0, f"it crashed, with status {process.returncode}")
    return CheckResult(_decode(process.stdout), "\n".join(error_lines))


def _import_as(function: Callable[..., object], name: str) -> str:
    return f"from {function.__module__} import {function.__name__} as {name}"


def _decode(output: bytes | None) -> str:
    return (output or b"").decode("utf-8", "replace").strip()


def _print_indented(text: str) -> None:
    """The home folder is shown as ~, since a bug report is public."""
    home = os.path.expanduser("~").rstrip(os.sep)  # noqa: PTH111 - Path.home raises where there is none
    if home:
        text = text.replace(home + os.sep, "~" + os.sep)
    for line in text.splitlines():
        typer.echo(f"  {line}")
