"""Writing pictures and films as PNG, EXR, GIF, MP4 or MOV. Each file carries the text of the scene that made it.

To add a format, write its function and list it in `FILM_FORMATS`.
"""

import logging
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

import numpy as np
from PIL import Image, PngImagePlugin

from flock3d.core.errors import Flock3DError
from flock3d.core.files.drafts import draft_folder
from flock3d.core.files.writing import atomic_write, check_writable
from flock3d.io.exports.stills import Channels, save_exr, save_png

MIN_GIF_FPS = 0.01
MAX_GIF_FPS = 50  # frames a second; browsers slow down anything faster
MAX_GIF_PIXELS = 1e9  # in all frames together, since Pillow holds them until the end
BT709 = 1  # FFmpeg's code for that colour space, its primaries and its transfer function

log = logging.getLogger(__name__)


class _Codec(NamedTuple):
    container: str
    name: str
    pixel_format: str
    options: dict[str, str]
    alignment: int  # pixels; each side has to be a multiple of it
    movflags: str


H264 = _Codec("mp4", "libx264", "yuv420p", {"crf": "17"}, 2, "+faststart")
# QuickTime's classic comment has a 16-bit length, too short for a scene with many events. Metadata tags have 32 bits.
PRORES = _Codec("mov", "prores_ks", "yuva444p10le", {"profile": "4444"}, 1, "+faststart+use_metadata_tags")


Picture = TypeVar("Picture", Image.Image, Channels)


@dataclass(frozen=True)
class Film(Generic[Picture]):
    pictures: Iterator[Picture]  # drawn lazily, so a writer can refuse before any work is done
    count: int
    size: tuple[int, int]  # width and height, pixels
    fps: float
    scene_text: str


class FilmWriter(Protocol):
    def __call__(self, path: Path, film: Film[Any], /) -> None: ...


class FilmFormat(NamedTuple):
    write: FilmWriter
    has_alpha: bool = False
    is_still: bool = False  # it holds one picture
    has_aovs: bool = False  # its pictures are `Channels`


def write_png(path: Path, film: Film[Image.Image]) -> None:
    embedded, sidecar = _embedded_or_sidecar(film.scene_text)
    with atomic_write(path, sidecar) as draft:
        save_png(next(film.pictures), draft, embedded)


def write_exr(path: Path, film: Film[Channels]) -> None:
    embedded, sidecar = _embedded_or_sidecar(film.scene_text)
    with atomic_write(path, sidecar) as draft:
        save_exr(next(film.pictures), draft, embedded)


def write_pngs(folder: Path, film: Film[Image.Image]) -> None:
    _write_frames(folder, film, ".png", save_png)


def write_exrs(folder: Path, film: Film[Channels]) -> None:
    _write_frames(folder, film, ".exr", save_exr)


def _write_frames(
    folder: Path, film: Film[Picture], suffix: str, save: Callable[[Picture, Path, str | None], None]
) -> None:
    """Number the pictures from 1, like the frames of a USD shot. They enter the folder only once all are drawn."""
    digits = max(len(str(film.count)), 5)
    names = [f"frame_{number:0{digits}}{suffix}" for number in range(1, film.count + 1)]
    stale = sorted({path.name for path in folder.glob(f"frame_*{suffix}")} - set(names))
    if stale:
        raise Flock3DError(
            f"{folder} holds {stale[0]} of another film, which would mix with this one; use another folder"
        )
    for name in names:
        check_writable(folder / name)
    embedded, sidecar = _embedded_or_sidecar(film.scene_text)
    try:
        if folder.exists() and not folder.is_dir():
            raise Flock3DError(f"cannot write into {folder}: it is a file")
        with draft_folder(folder if folder.is_dir() else folder.parent) as drafts:
            for name, picture in zip(names, film.pictures, strict=True):
                save(picture, Path(drafts) / name, embedded)
            folder.mkdir(exist_ok=True)
            for name in names:
                with atomic_write(folder / name, sidecar if name == names[0] else None) as draft:
                    shutil.move(Path(drafts) / name, draft)
    except OSError as error:
        raise Flock3DError(f"cannot write into {folder}: {error.strerror}") from error


def write_gif(path: Path, film: Film[Image.Image]) -> None:
    if not MIN_GIF_FPS <= film.fps <= MAX_GIF_FPS:
        raise Flock3DError(f"a GIF plays at {MIN_GIF_FPS} to {MAX_GIF_FPS} frames a second, not {film.fps:g}; use .mp4")
    if film.count * film.size[0] * film.size[1] > MAX_GIF_PIXELS:
        raise Flock3DError(
            f"a GIF may have {MAX_GIF_PIXELS:,.0f} pixels in all: make it shorter or smaller, or use .mp4"
        )
    # A GIF counts in hundredths of a second. Rounding the times, not the durations, keeps the rate true.
    centiseconds = np.rint(100 * np.arange(film.count + 1) / film.fps)
    milliseconds = (10 * np.diff(centiseconds)).tolist()
    with atomic_write(path) as draft:
        pictures = (each.quantize(palette=each.quantize(method=Image.Quantize.MEDIANCUT)) for each in film.pictures)
        duration = milliseconds if film.count > 1 else milliseconds[0]
        next(pictures).save(
            draft, "GIF", save_all=True, append_images=pictures, duration=duration, loop=0, comment=film.scene_text
        )


def write_mp4(path: Path, film: Film[Image.Image]) -> None:
    padded = _padded_size(film, H264)
    if padded != film.size:
        log.warning("H.264 needs even sides, so the film is padded to %dx%d.", *padded)
    _write_video(path, film, H264)


def write_mov(path: Path, film: Film[Image.Image]) -> None:
    _write_video(path, film, PRORES)


FILM_FORMATS = {
    ".png": FilmFormat(write_png, has_alpha=True, is_still=True),
    ".mp4": FilmFormat(write_mp4),
    ".mov": FilmFormat(write_mov, has_alpha=True),
    ".gif": FilmFormat(write_gif),
    ".exr": FilmFormat(write_exr, has_alpha=True, is_still=True, has_aovs=True),
}
FOLDER_FORMAT = FilmFormat(write_pngs, has_alpha=True)
EXR_FOLDER_FORMAT = FilmFormat(write_exrs, has_alpha=True, has_aovs=True)


def _padded_size(film: Film[Image.Image], codec: _Codec) -> tuple[int, int]:
    width, height = film.size
    return width + -width % codec.alignment, height + -height % codec.alignment


def _write_video(path: Path, film: Film[Image.Image], codec: _Codec) -> None:
    import av

    width, height = _padded_size(film, codec)
    options = {"movflags": codec.movflags}
    # Without `file:`, FFmpeg takes what comes before a colon in the name for a protocol.
    with atomic_write(path) as draft, av.open(f"file:{draft}", "w", codec.container, options=options) as container:
        container.metadata["comment"] = film.scene_text
        rate = Fraction(film.fps).limit_denominator(10_000)
        stream = cast(av.VideoStream, container.add_stream(codec.name, rate=rate, options=codec.options))
        stream.width = width
        stream.height = height
        stream.pix_fmt = codec.pixel_format
        stream.codec_context.colorspace = stream.codec_context.color_primaries = stream.codec_context.color_trc = BT709
        for picture in film.pictures:
            padding = ((0, height - picture.height), (0, width - picture.width), (0, 0))
            pixels = np.pad(np.asarray(picture.convert("RGBA")), padding, "edge")
            frame = av.VideoFrame.from_ndarray(pixels, "rgba")
            frame = frame.reformat(format=codec.pixel_format, dst_colorspace="ITU709")
            frame.color_primaries = frame.color_trc = BT709
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def _embedded_or_sidecar(scene_text: str) -> tuple[str | None, str | None]:
    """The text to embed in a picture, and that for a sidecar. Pillow will not open a PNG with a megabyte of it."""
    fits = len(scene_text.encode()) < PngImagePlugin.MAX_TEXT_CHUNK
    return (scene_text, None) if fits else (None, scene_text)
