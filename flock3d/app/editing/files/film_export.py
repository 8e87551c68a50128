"""Filming a take in a process of its own, at full quality however slow the machine, while the window carries on."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from flock3d.app.child_python import PYTHON, child_environment
from flock3d.app.notices import Notice
from flock3d.behaviors.plugins import loaded_plugins


@dataclass
class Shot:
    start: float  # s
    end: float  # s
    size: str = "1920x1080"
    with_camera_moves: bool = True
    shutter: int = 0  # degrees
    loops: bool = False
    is_transparent: bool = False

    @property
    def ending(self) -> str:
        return ".mov" if self.is_transparent else ".mp4"


class Recording:
    def __init__(self, take: Path, shot: Shot, film: Path) -> None:
        self.film, self._take, self._is_cancelled = film, take, False
        # Files, since a pipe would stop the film when the window closes.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed by `outcome`
        self._complaints = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._orders = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        arguments = ["render", f"--start={shot.start}", f"--seconds={shot.end - shot.start}", f"--size={shot.size}"]
        arguments += ["--set", "look.quality=high", "-o", str(film), "--tell-progress"]
        arguments += [f"--shutter={shot.shutter}"] + ["--loop"] * shot.loops + ["--transparent"] * shot.is_transparent
        arguments += [f"--plugin={plugin.path}" for plugin in loaded_plugins()]
        self._process = subprocess.Popen(
            [*PYTHON, "-m", "flock3d", *arguments, str(take)],
            env=child_environment(),
            stdin=self._orders,
            stdout=self._log,
            stderr=self._complaints,
        )

    @property
    def progress(self) -> float:
        """From 0 to 1. The film's process writes a dot to the log for each hundredth."""
        return min(os.fstat(self._log.fileno()).st_size / 100, 1)

    def cancel(self) -> None:
        """Ask the process to stop. Windows would end it with its draft still open, and removes no open file."""
        self._is_cancelled = True
        self._orders.write(b"stop")

    def outcome(self) -> Notice | None:
        """None until it has ended."""
        if self._process.poll() is None:
            return None
        with self._orders, self._log, self._complaints as complaints:
            complaints.seek(0)
            last_words = complaints.read().strip().rpartition("\n")[2]
        if not self._process.returncode:
            return Notice(f"Saved {self.film}")
        if not self._is_cancelled:
            return Notice(f"The film could not be made. {last_words}", is_error=True)
        self._take.unlink(missing_ok=True)
        return Notice("The film was cancelled.", brief=True)
