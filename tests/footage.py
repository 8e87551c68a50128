"""Small plates, whose pixels say which frame they are."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image

OPEN_GOP = "open-gop=1:keyint=6:bframes=3:b-adapt=0:scenecut=0"  # the hardest to seek in


def noise(index, size=(48, 32)):
    return np.random.default_rng(index).integers(0, 256, (size[1], size[0], 3), np.uint8)


def grey(index, size=(48, 32)):
    return np.full((size[1], size[0], 3), 20 + 10 * index, np.uint8)


def index_of(pixels):
    """Of a `grey` frame."""
    return round((np.median(pixels) - 20) / 10)


def write_frames(folder, numbers, name="shot.{}.png", picture=noise):
    Path(folder).mkdir(exist_ok=True)
    for index, number in enumerate(numbers):
        Image.fromarray(picture(index)).save(Path(folder, name.format(number)))


def write_film(path, pictures, rate=24, times=None, matrix="ITU709", full_range=False, prepare=None, **tags):
    """H.264, with frames out of order between keyframes. `times` count frames, and `tags` are the codec's."""
    options = {"movflags": "+faststart"} if str(path).endswith((".mp4", ".mov")) else {}
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream("libx264", rate=rate, options={"crf": "4", "x264-params": OPEN_GOP})
        stream.height, stream.width, _ = pictures[0].shape
        for name, value in tags.items():
            setattr(stream.codec_context, name, value)
        if prepare:
            prepare(stream)
        for time, pixels in zip(times or range(len(pictures)), pictures, strict=True):
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame = frame.reformat(format="yuv420p", dst_colorspace=matrix, dst_color_range=2 if full_range else 1)
            frame.pts, frame.time_base = time, 1 / Fraction(rate)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
