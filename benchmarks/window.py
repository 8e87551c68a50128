"""Times the real window. Run as a module, it opens a scene and prints what it measured as JSON."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

SETTLING, MEASURING = 6.0, 12.0  # s
LINES = (
    "meadow",
    "meadow --set camera.mode=orbit",
    "boids --compare",
    "murmuration",
    "murmuration --set measures.plots=true",
    "boids --birds 100000",
)


def frame_rates(pictures: Path | None) -> Iterator[str]:
    from benchmarks.stepping import head, row

    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        yield "There is no display; run the benchmark under `xvfb-run`."
        return
    yield head("scene", "frames a second", "slowest 1%, ms", "share of real time", "usual quality", "first frame, s")
    # One start that is not timed fills the caches of the disk and of the shader compiler.
    subprocess.run([sys.executable, "-m", "benchmarks.window", "0", "", "meadow"], capture_output=True, check=True)
    for line in LINES:
        picture = str(pictures / f"{line}-auto.jpg") if pictures and " " not in line else ""
        command = [sys.executable, "-m", "benchmarks.window", str(time.time()), picture, *line.split()]
        yield row(f"`{line}`", *json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def _watch(launched: float, picture: str, arguments: list[str]) -> None:
    from flock3d.app.window import desktop as window  # it has to choose the GLFW library first
    from flock3d.app.window.viewer import Viewer
    from flock3d.cli import main
    from flock3d.graphics.quality import name_of

    draw, log, qualities = Viewer.draw, [], []

    def timed(viewer: Viewer, target: Any, scale: float = 1.0) -> None:
        draw(viewer, target, scale)
        log.append((time.time(), viewer.session.runner.frame.time))
        qualities.append(viewer.quality)
        if log[-1][0] < log[0][0] + SETTLING + MEASURING:
            return
        walls, clocks = zip(*(entry for entry in log if entry[0] > log[0][0] + SETTLING), strict=True)
        lasted, gaps = walls[-1] - walls[0], [1000 * (b - a) for a, b in zip(walls, walls[1:], strict=False)]  # noqa: RUF007
        name = name_of(statistics.mode(qualities[-len(walls) :]))
        slowest = statistics.quantiles(gaps, n=100, method="inclusive")[-1]
        print(
            json.dumps([len(gaps) / lasted, slowest, (clocks[-1] - clocks[0]) / lasted, name, log[0][0] - launched]),
            flush=True,
        )
        if picture:
            from PIL import Image

            Image.frombytes("RGB", (1280, 720), target.read((0, 0, 1280, 720))).transpose(
                Image.Transpose.FLIP_TOP_BOTTOM
            ).save(picture, quality=88)
        os._exit(0)

    window.show = partial(window.show, remembers=False)
    Viewer.draw = timed  # type: ignore[method-assign, assignment]
    main(arguments)


if __name__ == "__main__":
    _watch(float(sys.argv[1]), sys.argv[2], sys.argv[3:])
