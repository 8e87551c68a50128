"""Tracks as NPZ: an array for each column, and the scene's text.

An array's header holds its length, which is unknown until the run ends. So each column is spooled to a temporary file,
and memory does not grow with the run.
"""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO

import numpy as np
from numpy.typing import NDArray

from flock3d.core.files.writing import atomic_write
from flock3d.io.exports.base import ExportRequest, FrameWriter, TrackFormat
from flock3d.io.exports.tracks import columns_of
from flock3d.scene.files.storage import scene_text
from flock3d.sim.frame import Frame
from flock3d.sim.recording.columns import COLUMNS, KINDS

CHUNK_ROWS = 100_000
# The longest name of a kind is not known until the end, so kinds are spooled as integer codes.
SPOOL_DTYPES = COLUMNS | {"kind": "<i4"}


@contextmanager
def open_npz(request: ExportRequest) -> Iterator[FrameWriter]:
    with atomic_write(request.path) as draft, ExitStack() as stack:
        spools = {name: stack.enter_context(tempfile.TemporaryFile(dir=draft.parent)) for name in SPOOL_DTYPES}
        kind_codes: dict[str, int] = {}

        def write(frame: Frame) -> None:
            columns = columns_of(frame, lambda kind: kind_codes.setdefault(kind, len(kind_codes)))
            for (name, spool), column in zip(spools.items(), columns, strict=True):
                spool.write(column.astype(SPOOL_DTYPES[name]).tobytes())

        yield write
        kind_names = np.array([*kind_codes, *KINDS.values()])
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, spool in spools.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    _copy_column(spool, SPOOL_DTYPES[name], member, kind_names if name == "kind" else None)
            with archive.open("scene.npy", "w") as member:
                np.save(member, scene_text(request.scene, request.path))


def _copy_column(spool: IO[bytes], dtype: str, member: IO[bytes], labels: NDArray[np.str_] | None) -> None:
    """Write a spool as an .npy file. With `labels`, the spool holds indices into them."""
    item_size = np.dtype(dtype).itemsize
    header = {
        "descr": dtype if labels is None else labels.dtype.str,
        "fortran_order": False,
        "shape": (spool.tell() // item_size,),
    }
    np.lib.format.write_array_header_1_0(member, header)
    spool.seek(0)
    for chunk in iter(partial(spool.read, CHUNK_ROWS * item_size), b""):
        member.write(chunk if labels is None else labels[np.frombuffer(chunk, dtype)].tobytes())


FORMAT = TrackFormat(name="NPZ", suffixes=(".npz",), opener=open_npz)
