"""Times the real window. Run as a module, it opens a scene and prints what it measured as JSON."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.markdown import table_header, table_row

WARM_UP_SECONDS = 6.0
MEASURED_SECONDS = 12.0
WINDOW_SIZE = (1280, 720)
COMMAND_LINES = (
    "meadow",
    "meadow --set camera.mode=free",
    "boids --compare",
    "murmuration",
    "murmuration --set measures.plots=true",
    "boids --birds 100000",
)


def frame_rates(pictures: Path | None) -> Iterator[str]:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        yield "There is no display; run the benchmark under `xvfb-run`."
        return
    yield table_header(
        "scene", "frames a second", "slowest 1%, ms", "share of real time", "usual quality", "first frame, s"
    )
    # An untimed start fills the disk's and the shader compiler's caches.
    subprocess.run([sys.executable, "-m", "benchmarks.window", "0", "", "meadow"], capture_output=True, check=True)
    for line in COMMAND_LINES:
        picture = str(pictures / f"{line}-auto.jpg") if pictures and " " not in line else ""
        command = [sys.executable, "-m", "benchmarks.window", str(time.time()), picture, *line.split()]
        yield table_row(f"`{line}`", *json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


class _Sample(NamedTuple):
    """One drawn frame."""

    wall_time: float  # s
    simulated_time: float  # s
    quality: str


def _summarize(samples: list[_Sample], launched: float) -> list[float | str]:
    """The cells of the table's row."""
    first_frame = samples[0].wall_time
    measured = [sample for sample in samples if sample.wall_time > first_frame + WARM_UP_SECONDS]
    seconds = measured[-1].wall_time - measured[0].wall_time
    simulated = measured[-1].simulated_time - measured[0].simulated_time
    frame_ms = [1000 * (after.wall_time - before.wall_time) for before, after in pairwise(measured)]
    slowest = statistics.quantiles(frame_ms, n=100, method="inclusive")[-1]
    quality = statistics.mode(sample.quality for sample in measured)
    return [len(frame_ms) / seconds, slowest, simulated / seconds, quality, first_frame - launched]


def _save_picture(target: Any, path: str) -> None:
    from PIL import Image

    image = Image.frombytes("RGB", WINDOW_SIZE, target.read((0, 0, *WINDOW_SIZE)))
    image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(path, quality=88)


def _measure(launched: float, picture: str, arguments: list[str]) -> None:
    """Open the window with these arguments, print one row as JSON, and end the process."""
    from flock3d.app.window import desktop as window  # first, since it chooses the GLFW library
    from flock3d.app.window.viewer import Viewer
    from flock3d.cli import main
    from flock3d.graphics.quality import name_of

    draw = Viewer.draw
    samples: list[_Sample] = []

    def timed(viewer: Viewer, target: Any, scale: float = 1.0) -> None:
        draw(viewer, target, scale)
        samples.append(_Sample(time.time(), viewer.session.runner.frame.time, name_of(viewer.quality)))
        if samples[-1].wall_time < samples[0].wall_time + WARM_UP_SECONDS + MEASURED_SECONDS:
            return
        print(json.dumps(_summarize(samples, launched)), flush=True)
        if picture:
            _save_picture(target, picture)
        os._exit(0)

    window.show = partial(window.show, remembers=False)
    Viewer.draw = timed  # type: ignore[method-assign, assignment]
    main(arguments)


if __name__ == "__main__":
    _measure(float(sys.argv[1]), sys.argv[2], sys.argv[3:])
