"""Flying a scene for a film or a shot: its frames, each with its cameras."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from flock3d.graphics.director import Director, subject, wanted_camera
from flock3d.io.tracks.player import Replay
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import stride_of
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span, sides
from flock3d.sim.loop import Loop
from flock3d.sim.sampling import Stepper, frames_at
from flock3d.sim.simulation import Simulation


def film(
    scene: Scene,
    times: Iterable[float],
    aspect: Callable[[Frame], float],
    keep_up: Callable[[Frame], object],
    loop: Span | None = None,
) -> Iterator[tuple[Frame, list[Camera]]]:
    """Frames and each side's camera. Those move with the steps, so they are the same whatever the times asked for."""
    sim: Stepper = Loop(scene, loop, stride_of) if loop else Replay(scene) if scene.tracks.file else Simulation(scene)
    times, director = map(sim.on_its_clock, times) if isinstance(sim, Loop) else times, Director()
    ends = [director.cameras(sim.frame, aspect(sim.frame), 0)] * 2
    keep_up(sim.frame)

    def after_step() -> None:
        ends[:] = ends[1], director.cameras(sim.frame, aspect(sim.frame), scene.dt)
        keep_up(sim.frame)

    for frame in frames_at(sim, times, after_step):
        if director.on_its_rails:  # keyframes give the camera at any time, and may lie between two steps
            yield frame, [wanted_camera(frame, aspect(frame))] * len(ends[1])
        else:
            share = 1 - (sim.frame.time - frame.time) / scene.dt
            pairs = zip(ends[0] * 2, ends[1], sides(frame), strict=False)
            yield frame, [_between(before, after, share, side) for before, after, side in pairs]


def _between(before: Camera, after: Camera, share: float, frame: Frame) -> Camera:
    """In the step in which its bird crosses a seam, it is on the same side as the bird."""
    box, found, move = frame.world.box, subject(frame), (after.target - before.target)[:, None]
    short = box.minimum_image(move)
    if not found or np.array_equal(short, move):
        return before.toward(after, share)
    from_bird = box.minimum_image((before.target - found.position)[:, None] + share * short)[:, 0]
    return replace(before.toward(after, share), target=found.position + from_bird)
