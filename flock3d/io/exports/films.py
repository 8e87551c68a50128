"""Writing pictures as MP4, MOV, GIF or PNG. Each file carries the text of the scene that made it."""

import logging
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin

from flock3d.core.errors import Flock3DError
from flock3d.core.files import check_writable, draft_folder, replacing

FASTEST_GIF = 50  # frames a second; browsers slow down anything faster
MOST_GIF_PIXELS = 1e9  # in all its frames, which Pillow holds until the end
BT709 = 1

log = logging.getLogger(__name__)


class _Codec(NamedTuple):
    container: str
    name: str
    pixels: str
    options: dict[str, str]
    block: int  # pixels; each side has to be a multiple of it
    flags: str  # of the container


H264 = _Codec("mp4", "libx264", "yuv420p", {"crf": "17"}, 2, "+faststart")
# QuickTime's classic comment has a length of 16 bits, which a long take passes. Its metadata keys have 32.
PRORES = _Codec("mov", "prores_ks", "yuva444p10le", {"profile": "4444"}, 1, "+faststart+use_metadata_tags")


@dataclass(frozen=True)
class Film:
    pictures: Iterator[Image.Image]  # drawn as they are asked for, so a writer can refuse before any work is done
    count: int
    size: tuple[int, int]
    fps: float
    scene: str


def write_png(path: Path, film: Film) -> None:
    within, beside = _place_for_scene(film.scene)
    with replacing(path, beside) as draft:
        _save_png(next(film.pictures), draft, within)


def write_pngs(folder: Path, film: Film) -> None:
    """Numbered from 1, as the frames of a USD file are. They reach the folder only when all are made."""
    digits = max(len(str(film.count)), 5)
    names = [f"frame_{number:0{digits}}.png" for number in range(1, film.count + 1)]
    if stale := sorted({path.name for path in folder.glob("frame_*.png")} - set(names)):
        raise Flock3DError(
            f"{folder} holds {stale[0]} of another film, which would mix with this one; use another folder"
        )
    for name in names:
        check_writable(folder / name)
    within, beside = _place_for_scene(film.scene)
    try:
        if folder.exists() and not folder.is_dir():
            raise Flock3DError(f"cannot write into {folder}: it is a file")
        with draft_folder(folder if folder.is_dir() else folder.parent) as drafts:
            for name, picture in zip(names, film.pictures, strict=True):
                _save_png(picture, Path(drafts) / name, within)
            folder.mkdir(exist_ok=True)
            for name in names:
                with replacing(folder / name, beside if name == names[0] else None) as draft:
                    shutil.move(Path(drafts) / name, draft)
    except OSError as error:
        raise Flock3DError(f"cannot write into {folder}: {error.strerror}") from error


def write_gif(path: Path, film: Film) -> None:
    if not 0.01 <= film.fps <= FASTEST_GIF:
        raise Flock3DError(f"a GIF plays at 0.01 to {FASTEST_GIF} frames a second, not {film.fps:g}; use .mp4")
    if film.count * film.size[0] * film.size[1] > MOST_GIF_PIXELS:
        raise Flock3DError(
            f"a GIF may have {MOST_GIF_PIXELS:,.0f} pixels in all: make it shorter or smaller, or use .mp4"
        )
    # A GIF counts in hundredths of a second. Rounding the times, not the durations, keeps the rate true.
    durations = (10 * np.diff(np.rint(100 * np.arange(film.count + 1) / film.fps))).tolist()
    with replacing(path) as draft:
        pictures = (each.quantize(palette=each.quantize(method=Image.Quantize.MEDIANCUT)) for each in film.pictures)
        duration = durations if film.count > 1 else durations[0]
        next(pictures).save(
            draft, "GIF", save_all=True, append_images=pictures, duration=duration, loop=0, comment=film.scene
        )


def write_mp4(path: Path, film: Film) -> None:
    if film.size[0] % 2 or film.size[1] % 2:
        log.warning("H.264 needs even sides, so the film is padded to %dx%d.", *(side + side % 2 for side in film.size))
    _write_video(path, film, H264)


def write_mov(path: Path, film: Film) -> None:
    _write_video(path, film, PRORES)


def _write_video(path: Path, film: Film, codec: _Codec) -> None:
    import av

    width, height = (side + -side % codec.block for side in film.size)
    flags = {"movflags": codec.flags}
    # Without `file:`, FFmpeg takes what comes before a colon in the name for a protocol.
    with replacing(path) as draft, av.open(f"file:{draft}", "w", codec.container, options=flags) as container:
        container.metadata["comment"] = film.scene
        rate = Fraction(film.fps).limit_denominator(10_000)
        stream: Any = container.add_stream(codec.name, rate=rate, options=codec.options)
        stream.width, stream.height, stream.pix_fmt = width, height, codec.pixels
        stream.codec_context.colorspace = stream.codec_context.color_primaries = stream.codec_context.color_trc = BT709
        for picture in film.pictures:
            margins = ((0, height - picture.height), (0, width - picture.width), (0, 0))
            frame = av.VideoFrame.from_ndarray(np.pad(np.asarray(picture.convert("RGBA")), margins, "edge"), "rgba")
            frame = frame.reformat(format=codec.pixels, dst_colorspace="ITU709")
            frame.color_primaries = frame.color_trc = BT709
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def _place_for_scene(scene: str) -> tuple[str | None, str | None]:
    """The text for within a PNG, and that for beside it. Pillow will not open a picture that holds a megabyte."""
    return (scene, None) if len(scene.encode()) < PngImagePlugin.MAX_TEXT_CHUNK else (None, scene)


def _save_png(picture: Image.Image, path: Path, scene: str | None) -> None:
    notes = PngImagePlugin.PngInfo()
    if scene:
        notes.add_itxt("scene", scene, zip=True)
    picture.save(path, "PNG", pnginfo=notes)
