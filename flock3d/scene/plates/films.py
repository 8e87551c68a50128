"""A plate that is a film. Frames are found by their timestamps, so its rate may vary, as a phone's does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.files.reading import check_readable
from flock3d.geometry.vectors import Scalars
from flock3d.scene.plates.plate import Pixels, Plate, check_size, damaged

if TYPE_CHECKING:
    import av

# The demuxer is named, or FFmpeg would follow a playlist that poses as a film to other files and hosts.
DEMUXERS = {".mp4": "mov", ".mov": "mov", ".m4v": "mov", ".mkv": "matroska", ".webm": "matroska"}

# FFmpeg's codes, from ITU-T H.273.
UNSPECIFIED = 2
OTHER_TRANSFERS = {8: "linear", 9: "log", 10: "log", 16: "HDR (PQ)", 18: "HDR (HLG)"}
OTHER_PRIMARIES = {9: "Rec. 2020", 10: "XYZ", 11: "DCI-P3", 12: "Display P3"}
MAX_SD_SIZE = (1279, 576)  # pixels; players take a larger film with no tags for BT.709, and a smaller for BT.601


class Film(Plate):
    def __init__(self, path: Path) -> None:
        import av

        self.path = path
        check_readable(path, np.inf)  # it is streamed
        with self._decoding():
            self._container = av.open(f"file:{path}", format=DEMUXERS[path.suffix.lower()])
            if not self._container.streams.video:
                raise damaged(path, "it has no video")
            self._stream = self._container.streams.video[0]
            codec = self._stream.codec_context
            if codec is None:
                raise Flock3DError(f"the plate {path} has a codec that FFmpeg cannot decode; export it as frames")
            check_size(path, codec.width, codec.height)
            self._index_packets()
            self._frames: Iterator[av.VideoFrame] = iter(())
            self._latest: av.VideoFrame | None = None  # of those that `_frames` has given
            first = self._decode(0)
        self._check_colors(first)
        self.rate = float(self._stream.guessed_rate) if self._stream.guessed_rate else None
        width = round(first.width * (self._stream.sample_aspect_ratio or 1))
        self._matrix = _display_matrix(first)
        self.size = (first.height, width) if _swaps_axes(self._matrix) else (width, first.height)

    def frame_times(self, shot_fps: float | None) -> Scalars:
        return self._times

    def read(self, index: int) -> Pixels:
        with self._decoding():
            pixels = _to_rgb(self._decode(index))
        if _swaps_axes(self._matrix):
            pixels = pixels.swapaxes(0, 1)
        column_step, row_step = np.where(self._matrix.sum(axis=0) < 0, -1, 1)
        return np.ascontiguousarray(pixels[::row_step, ::column_step])

    def _index_packets(self) -> None:
        """List the frames without decoding them. A trimmed film keeps packets that it does not show."""
        stream = self._stream
        shown: dict[int, int] = {}  # each one's duration, by its timestamp
        keyframes = []
        for packet in self._container.demux(stream):
            if packet.is_corrupt:
                raise damaged(self.path, "it is cut short")
            if packet.pts is not None and packet.is_keyframe:
                keyframes.append(packet.pts)
            if packet.pts is not None and not packet.is_discard:
                shown[packet.pts] = packet.duration or 0
        if not (shown and keyframes and stream.time_base):
            raise damaged(self.path, "it has no frames")
        self._timestamps = np.sort(list(shown))
        self._keyframes = np.sort(keyframes)
        last = self._timestamps[-1]
        last_duration = shown[last] or np.diff(self._timestamps[-2:]).sum()
        edges = np.append(self._timestamps, last + last_duration)
        self._times: Scalars = (edges - edges[0]) * float(stream.time_base)

    def _decode(self, index: int) -> "av.VideoFrame":
        """Carry on from the latest frame, unless this one is earlier or has a later keyframe."""
        wanted = self._timestamps[index]
        keyframe = int(self._keyframes[max(np.searchsorted(self._keyframes, wanted, "right") - 1, 0)])
        frame, self._latest = self._latest, None  # so that after an error it seeks
        resumes_from = min(keyframe, self._timestamps[max(index - 1, 0)])
        if frame is None or frame.pts is None or not resumes_from <= frame.pts <= wanted:
            self._container.seek(keyframe, stream=self._stream)
            self._frames = self._container.decode(self._stream)
            frame = next(self._frames, None)
        while frame is not None and frame.pts is not None and frame.pts < wanted and not frame.is_corrupt:
            frame = next(self._frames, None)
        if frame is None or frame.pts != wanted or frame.is_corrupt:
            raise damaged(self.path, f"frame {index + 1} cannot be decoded")
        self._latest = frame
        return frame

    def _check_colors(self, frame: "av.VideoFrame") -> None:
        other = OTHER_TRANSFERS.get(frame.color_trc) or OTHER_PRIMARIES.get(frame.color_primaries)
        if other:
            raise Flock3DError(
                f"the plate {self.path} is {other} footage, whose colours would look wrong here; "
                "export it as Rec. 709 or sRGB"
            )

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        import av

        try:
            yield
        except av.FFmpegError as error:
            raise damaged(self.path, error.strerror or "") from error


def _to_rgb(frame: "av.VideoFrame") -> Pixels:
    """By the matrix and the range that the frame is tagged with."""
    from av.video.reformatter import Colorspace, Interpolation

    is_untagged_hd = frame.colorspace == UNSPECIFIED and np.greater((frame.width, frame.height), MAX_SD_SIZE).any()
    converted = frame.reformat(
        format="rgb24",
        src_colorspace=Colorspace.ITU709 if is_untagged_hd else None,
        interpolation=Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT,
    )
    return np.asarray(converted.to_ndarray(), np.uint8)


def _display_matrix(frame: "av.VideoFrame") -> Scalars:
    """(2, 2), which takes a stored pixel's column and row, as a row vector, to where it is shown, up to a scale."""
    stored = frame.side_data.get("DISPLAYMATRIX")
    return np.eye(2) if stored is None else np.frombuffer(bytes(stored), np.int32).reshape(3, 3)[:2, :2].astype(float)


def _swaps_axes(matrix: Scalars) -> bool:
    return bool(abs(matrix[0, 1]) > abs(matrix[0, 0]))
