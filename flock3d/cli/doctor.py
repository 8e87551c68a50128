"""`flock3d doctor`: what this machine has and what it can do, as text to paste into a bug report."""

import platform

import typer


def doctor() -> None:
    """Check this machine, and print a report to paste into a bug report."""
    typer.echo(f"Python {platform.python_version()} on {platform.platform()}")
