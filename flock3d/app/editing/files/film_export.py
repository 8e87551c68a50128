"""Rendering a take to a film in a child process, at full quality, while the window stays responsive."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from flock3d.app.child_python import PYTHON, child_environment
from flock3d.app.editing.session import Session
from flock3d.app.notifications import Lifetime, Notification
from flock3d.behaviors.plugins import loaded_plugins
from flock3d.core.files.paths import sidecar_path, timestamped_path
from flock3d.scene.files.storage import save_scene


@dataclass
class FilmOptions:
    start: float  # s
    end: float  # s
    size: str = "1920x1080"
    with_camera_moves: bool = True
    shutter: int = 0  # degrees
    loops: bool = False
    is_transparent: bool = False

    @property
    def suffix(self) -> str:
        return ".mov" if self.is_transparent else ".mp4"


class RenderProcess:
    """A running `flock3d render --tell-progress`.

    The child writes one byte to stdout for each percent done, and stops once its stdin is not empty. All three streams
    are files, since a pipe would break when the window closes, and end the film.
    """

    def __init__(self, take: Path, options: FilmOptions, film: Path) -> None:
        self.film = film
        self._take = take
        self._is_cancelled = False
        self._stdin = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `poll` closes all three
        self._stdout = tempfile.TemporaryFile()  # noqa: SIM115
        self._stderr = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._process = subprocess.Popen(
            [*PYTHON, "-m", "flock3d", "render", *_render_flags(options, film), str(take)],
            env=child_environment(),
            stdin=self._stdin,
            stdout=self._stdout,
            stderr=self._stderr,
        )

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return min(os.fstat(self._stdout.fileno()).st_size / 100, 1)

    def cancel(self) -> None:
        """Ask the child to stop. Terminated on Windows, it would leave its draft open, and so undeletable."""
        self._is_cancelled = True
        self._stdin.write(b"stop")

    def poll(self) -> Notification | None:
        """The outcome, or None while the child is running."""
        if self._process.poll() is None:
            return None
        with self._stdin, self._stdout, self._stderr as stderr:
            stderr.seek(0)
            last_error_line = stderr.read().strip().rpartition("\n")[2]
        if self._process.returncode == 0:
            return Notification(f"Saved {self.film}")
        if not self._is_cancelled:
            return Notification(f"The film could not be made. {last_error_line}", is_error=True)
        self._take.unlink(missing_ok=True)
        return Notification("The film was cancelled.", Lifetime.TIMED)


class FilmExporter:
    """Exports one film at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.process: RenderProcess | None = None

    def start(self, options: FilmOptions) -> None:
        """Start filming the current run. The film and the take's scene file go in the working folder."""
        if self.process:
            return
        with self._session.notifications.catching_errors():
            film = timestamped_path(options.suffix).absolute()
            take = sidecar_path(film)
            save_scene(self._session.runner.take(options.with_camera_moves), take)
            self.process = RenderProcess(take, options, film)

    def poll(self) -> None:
        outcome = self.process.poll() if self.process else None
        if outcome:
            self._session.notifications.current = outcome
            self.process = None


def _render_flags(options: FilmOptions, film: Path) -> list[str]:
    flags = [
        f"--output={film}",
        f"--start={options.start}",
        f"--seconds={options.end - options.start}",
        f"--size={options.size}",
        f"--shutter={options.shutter}",
        "--set=look.quality=high",
        "--tell-progress",
    ]
    if options.loops:
        flags.append("--loop")
    if options.is_transparent:
        flags.append("--transparent")
    return flags + [f"--plugin={plugin.path}" for plugin in loaded_plugins()]
