"""Writing every bird's track as CSV or NPZ, a frame at a time, so that memory does not grow with the run."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.files import csv_table, replacing
from flock3d.scene.settings import Scene
from flock3d.scene.storage import scene_text
from flock3d.sim.flyers import State
from flock3d.sim.frame import Frame

NUMBERS = ("x", "y", "z", "vx", "vy", "vz", "ux", "uy", "uz")
COLUMNS = {"t": "<f8", "id": "<i8", "kind": "<U8", "state": "<U10"} | dict.fromkeys(NUMBERS, "<f4")
STATE_NAMES = np.array([state.name.lower() for state in State])

Writer = Callable[[Frame], None]


def _columns(frame: Frame) -> list[NDArray[Any]]:
    """A row for each bird and then each predator."""
    groups = (frame.birds, frame.predators)
    ids, states = (np.concatenate([getattr(group, name) for group in groups]) for name in ("ids", "states"))
    numbers = np.vstack([np.hstack([group.positions, group.velocities, group.ups]) for group in groups])
    kinds = np.repeat(["bird", "predator"], list(map(len, groups)))
    return [np.full(len(ids), round(frame.time, 9)), ids, kinds, STATE_NAMES[states], *numbers.T]


@contextmanager
def tracks_csv(path: Path, scene: Scene) -> Iterator[Writer]:
    """Numbers have the fewest digits that give back the same float32."""
    with csv_table(path, scene_text(scene, path)) as write_rows:
        write_rows([COLUMNS])
        yield lambda frame: write_rows(zip(*(column.astype(str).tolist() for column in _columns(frame)), strict=True))


@contextmanager
def tracks_npz(path: Path, scene: Scene) -> Iterator[Writer]:
    """An array for each column, and the scene's text. A header holds the length, so they are spooled first."""
    with replacing(path) as draft, ExitStack() as stack:
        spools = [stack.enter_context(tempfile.TemporaryFile(dir=draft.parent)) for _ in COLUMNS]

        def write(frame: Frame) -> None:
            for spool, column, kind in zip(spools, _columns(frame), COLUMNS.values(), strict=True):
                spool.write(column.astype(kind).tobytes())

        yield write
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for spool, (name, kind) in zip(spools, COLUMNS.items(), strict=True):
                header = {"descr": kind, "fortran_order": False, "shape": (spool.tell() // np.dtype(kind).itemsize,)}
                spool.seek(0)
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array_header_1_0(member, header)
                    shutil.copyfileobj(spool, member)
            with archive.open("scene.npy", "w") as member:
                np.save(member, scene_text(scene, path))
