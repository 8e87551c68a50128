"""Filming a take in a process of its own, at full quality however slow the machine, while the window carries on."""

import subprocess
import sys
import tempfile
from pathlib import Path

from flock3d.app.notices import Notice
from flock3d.behaviors.plugins import loaded_plugins

SIZE = "1920x1080"


class Recording:
    def __init__(self, take: Path, seconds: float, film: Path) -> None:
        self.film, self._complaints = film, tempfile.TemporaryFile("w+")  # noqa: SIM115 - closed by `outcome`
        arguments = ["render", "--seconds", str(seconds), "--size", SIZE, "--set", "look.quality=high", "-o", str(film)]
        arguments += [f"--plugin={plugin.path}" for plugin in loaded_plugins()]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "flock3d", *arguments, str(take)], stderr=self._complaints
        )

    def outcome(self) -> Notice | None:
        """None until it has ended."""
        if self._process.poll() is None:
            return None
        with self._complaints as complaints:
            complaints.seek(0)
            last_words = complaints.read().strip().rpartition("\n")[2]
        if self._process.returncode:
            return Notice(f"The film could not be made. {last_words}", is_error=True)
        return Notice(f"Saved {self.film}")
