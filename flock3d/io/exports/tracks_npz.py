"""Tracks as NPZ: an array for each column, and the scene's text.

An array's header holds its length, which is unknown until the run ends. So each column is spooled to a temporary file,
and memory does not grow with the run.
"""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.columns import LINEAGE
from flock3d.core.files.writing import atomic_write
from flock3d.io.exports.base import ExportRequest, FrameWriter, TrackFormat
from flock3d.io.exports.tracks import columns_of
from flock3d.scene.files.storage import scene_text
from flock3d.sim.frame import Frame
from flock3d.sim.recording.channels import absent_values
from flock3d.sim.recording.columns import COLUMNS, KINDS

CHUNK_ROWS = 100_000
# The longest name of a kind is not known until the end, so kinds are spooled as integer codes.
SPOOL_DTYPES = COLUMNS | {"kind": "<i4"}


@contextmanager
def open_npz(request: ExportRequest) -> Iterator[FrameWriter]:
    with atomic_write(request.path) as draft, ExitStack() as stack:
        spools: dict[str, _Spool] = {}
        kind_codes: dict[str, int] = {}

        def add_spool(title: str, dtype: str) -> None:
            spools[title] = _Spool(stack.enter_context(tempfile.TemporaryFile(dir=draft.parent)), dtype)

        def write(frame: Frame) -> None:
            columns = columns_of(frame, lambda kind: kind_codes.setdefault(kind, len(kind_codes)))
            earlier_rows = spools["id"].length
            for title in [title for title in columns if title not in spools]:
                add_spool(title, _channel_dtype(title, columns[title]))
                for start in range(0, earlier_rows, CHUNK_ROWS):
                    spools[title].append(absent_values(title, min(CHUNK_ROWS, earlier_rows - start)))
            for title, spool in spools.items():
                spool.append(columns[title] if title in columns else absent_values(title, len(columns["id"])))

        for title, dtype in SPOOL_DTYPES.items():
            add_spool(title, dtype)
        yield write
        kind_names = np.array([*kind_codes, *KINDS.values()])
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for title, spool in spools.items():
                with archive.open(f"{title}.npy", "w", force_zip64=True) as member:
                    spool.copy_to(member, kind_names if title == "kind" else None)
            with archive.open("scene.npy", "w") as member:
                np.save(member, scene_text(request.scene, request.path))


def _channel_dtype(title: str, values: NDArray[Any]) -> str:
    """State needs NaN, so that of integers is stored as doubles."""
    if title in LINEAGE:
        return COLUMNS["id"]
    return "<f4" if values.dtype == np.float32 else "<f8"


class _Spool(NamedTuple):
    file: IO[bytes]
    dtype: str

    @property
    def length(self) -> int:
        return self.file.tell() // np.dtype(self.dtype).itemsize

    def append(self, values: NDArray[Any]) -> None:
        self.file.write(values.astype(self.dtype).tobytes())

    def copy_to(self, member: IO[bytes], labels: NDArray[np.str_] | None) -> None:
        """Write it as an .npy file. With `labels`, it holds indices into them."""
        descr = self.dtype if labels is None else labels.dtype.str
        np.lib.format.write_array_header_1_0(member, {"descr": descr, "fortran_order": False, "shape": (self.length,)})
        self.file.seek(0)
        for chunk in iter(partial(self.file.read, CHUNK_ROWS * np.dtype(self.dtype).itemsize), b""):
            member.write(chunk if labels is None else labels[np.frombuffer(chunk, self.dtype)].tobytes())


FORMAT = TrackFormat(name="NPZ", suffixes=(".npz",), opener=open_npz)
