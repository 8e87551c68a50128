"""The `flock3d` command. Each subcommand is one module, and `options` holds what they share."""

from flock3d.cli.entry_point import app, main

__all__ = ["app", "main"]
