"""Running a scene offline, and sampling its frames and cameras for a film or an export."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from flock3d.graphics.camera_modes import subject, wanted_camera
from flock3d.graphics.director import Director
from flock3d.io.tracks.beside import SimulationWithRecording
from flock3d.io.tracks.player import Replay
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import wingbeats_per_cycle
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span, sides
from flock3d.sim.loop.loop import Loop
from flock3d.sim.sampling import Stepper, frames_at


def film(
    scene: Scene,
    times: Iterable[float],
    aspect: Callable[[Frame], float],
    on_step: Callable[[Frame], object],
    loop: Span | None = None,
) -> Iterator[tuple[Frame, list[Camera]]]:
    """Yield the frame at each time, with a camera for each side.

    The cameras advance once a step and are interpolated, so their path does not depend on `times`.
    `on_step` is called with the first frame, and with the frame after each step.
    """
    sim = stepper_of(scene, loop)
    if isinstance(sim, Loop):
        times = map(sim.loop_time, times)
    director = Director()
    previous = latest = director.cameras(sim.frame, aspect(sim.frame), 0)
    on_step(sim.frame)

    def after_step() -> None:
        nonlocal previous, latest
        previous = latest
        latest = director.cameras(sim.frame, aspect(sim.frame), scene.dt)
        on_step(sim.frame)

    for frame in frames_at(sim, times, after_step, singly=True):
        if director.is_on_script:  # keyframes may lie between two steps, and give the camera exactly at any time
            yield frame, [wanted_camera(frame, aspect(frame))] * len(latest)
        else:
            fraction = 1 - (sim.frame.time - frame.time) / scene.dt
            # A second side that appeared in this step starts from the first side's camera.
            ends = zip(previous * 2, latest, sides(frame), strict=False)
            yield frame, [_interpolate(before, after, fraction, side) for before, after, side in ends]


def stepper_of(scene: Scene, loop: Span | None = None) -> Stepper:
    if loop:
        return Loop(scene, loop, wingbeats_per_cycle)
    return Replay(scene) if scene.tracks.file else SimulationWithRecording(scene)


def _interpolate(before: Camera, after: Camera, fraction: float, frame: Frame) -> Camera:
    """Blend two cameras. While the followed bird wraps round the box, keep the camera on the bird's side."""
    box = frame.world.box
    followed = subject(frame)
    move = (after.target - before.target)[:, None]
    wrapped_move = box.minimum_image(move)
    camera = before.toward(after, fraction)
    if not followed or np.array_equal(wrapped_move, move):
        return camera
    from_bird = box.minimum_image((before.target - followed.position)[:, None] + fraction * wrapped_move)[:, 0]
    return replace(camera, target=followed.position + from_bird)
