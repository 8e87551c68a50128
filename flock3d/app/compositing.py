"""The birds as a layer for a compositor: linear light with alpha, and the AOVs."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from flock3d.app.filming import film
from flock3d.core.errors import Flock3DError
from flock3d.engine.opengl.device import use_drawing_context
from flock3d.graphics.aovs import Channels
from flock3d.graphics.camera_modes import subject
from flock3d.graphics.canvas import Size
from flock3d.graphics.context import headless_context
from flock3d.graphics.exposure import SHUTTER_SAMPLES, shutter_times
from flock3d.graphics.lens import aperture_samples, through_aperture
from flock3d.graphics.quality import QUALITY_BY_NAME
from flock3d.graphics.split_view import headless_renderer
from flock3d.io.exports.seams import seam_jumps
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span

SubFrame = tuple[Frame, Camera]


def layers(
    scene: Scene,
    times: Iterable[float],
    interval: float,
    size: Size,
    progress: Callable[[float], object] = lambda _: None,
    exposure: float = 0.0,
    loop: Span | None = None,
) -> Generator[Channels, None, None]:
    """Yield the channels at each time. The times are `interval` seconds apart, and the motion is over that long.

    The shutter and the aperture blur only the colour and the alpha.
    """
    _check_has_layers(scene)
    samples = SHUTTER_SAMPLES[scene.look.quality] if exposure else 0
    all_times = _with_shutter_times(times, interval, exposure, samples, -loop.seconds if loop else 0)
    with use_drawing_context(headless_context()):
        flight = film(scene, all_times, lambda _: size[0] / size[1], lambda frame: progress(frame.time), loop)
        sub_frames = ((frame, cameras[0]) for frame, cameras in flight)
        exposures = iter(lambda: list(islice(sub_frames, samples + 1)), [])
        for exposed, following in pairwise(exposures):
            middle = samples // 2
            frame, camera = exposed[middle]
            _check_has_layers(frame.scene)
            shutter = exposed[:middle] + exposed[middle + 1 :]
            lens_samples = aperture_samples(frame.scene.camera, camera, size[1])
            colors = _mean_radiance(shutter or [(frame, camera)] * lens_samples, size)
            later, later_camera = following[len(following) // 2]
            quality = QUALITY_BY_NAME[frame.scene.look.quality]
            later_camera = _on_this_side(later_camera, camera, frame)
            aovs = headless_renderer(0).render_aovs(frame, camera, later, later_camera, size, quality)
            yield {name: colors[..., index] for index, name in enumerate("RGBA")} | aovs


def _check_has_layers(scene: Scene) -> None:
    if scene.text.file:
        raise Flock3DError("a flock of letters cannot be written as EXR; use --transparent")
    if scene.compare.enabled:
        raise Flock3DError("two flocks side by side cannot be written as EXR; render each by itself")


def _with_shutter_times(
    times: Iterable[float], interval: float, exposure: float, samples: int, earliest: float
) -> Iterator[float]:
    """Each time in the middle of its shutter's, and then the time of the frame that would come next."""
    for time in times:
        yield from sorted([time, *shutter_times([time], exposure, samples, earliest)])
    yield time + interval


def _mean_radiance(sub_frames: list[SubFrame], size: Size) -> NDArray[np.float16]:
    """(rows, columns, 4), premultiplied. Each sub-frame is seen from another point of the aperture."""
    renderer = headless_renderer(0)
    total = np.zeros((size[1], size[0], 4), np.float32)
    for index, (frame, camera) in enumerate(sub_frames):
        moved = through_aperture(frame.scene.camera, camera, index, len(sub_frames))
        renderer.draw(frame, moved, size, QUALITY_BY_NAME[frame.scene.look.quality], birds_only=True)
        total += renderer.read_radiance()
    return (total / len(sub_frames)).astype(np.float16)


def _on_this_side(later_camera: Camera, camera: Camera, frame: Frame) -> Camera:
    """A camera that follows its bird through a seam of the box moves straight on, as the birds do."""
    if not subject(frame):
        return later_camera
    (jump,) = seam_jumps(camera.target[None], later_camera.target[None], frame.world.box)
    return replace(later_camera, target=later_camera.target - jump)
