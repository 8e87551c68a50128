"""Writing every bird's track as CSV or NPZ, a frame at a time, so that memory does not grow with the run."""

import tempfile
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.files import csv_table, replacing
from flock3d.scene.files.storage import scene_text
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, joined
from flock3d.sim.recording.columns import COLUMNS, KINDS, STATE_NAMES, WINGS
from flock3d.sim.updaters.strikes import Attack

SPOOLED_AT_ONCE = 100_000  # rows


Writer = Callable[[Frame], None]


def columns_of(frame: Frame, kind_of: Callable[[str], object] = str) -> list[NDArray[Any]]:
    """A row for each bird, species by species."""
    groups = list(frame.species.values())
    ids, states = joined(groups, "ids"), joined(groups, "states")
    arrays = ("positions", "velocities", "ups", "headings", *WINGS.values())
    numbers = np.column_stack([joined(groups, name) for name in arrays])
    kinds = np.repeat([kind_of(KINDS.get(name, name)) for name in frame.species], list(map(len, groups)))
    return [np.full(len(ids), round(frame.time, 9)), ids, kinds, STATE_NAMES[states], *numbers.T]


@contextmanager
def tracks_csv(path: Path, scene: Scene) -> Iterator[Writer]:
    """Numbers have the fewest digits that give back the same float32."""
    with csv_table(path, scene_text(scene, path)) as write_rows:
        write_rows([COLUMNS])
        yield lambda frame: write_rows(zip(*(column.astype(str).tolist() for column in columns_of(frame)), strict=True))


@contextmanager
def attacks_csv(path: Path, scene: Scene) -> Iterator[Writer]:
    """All up to the last frame, which holds them."""
    latest: deque[Frame] = deque(maxlen=1)
    with csv_table(path, scene_text(scene, path)) as write_rows:
        yield latest.append
        write_rows([Attack._fields, *(attack for frame in latest for attack in frame.attacks)])


@contextmanager
def tracks_npz(path: Path, scene: Scene) -> Iterator[Writer]:
    """An array for each column, and the scene's text. A header holds the length, so they are spooled first."""
    with replacing(path) as draft, ExitStack() as stack:
        spools = [stack.enter_context(tempfile.TemporaryFile(dir=draft.parent)) for _ in COLUMNS]

        # How wide the names of the kinds are is not known until the end, so they are spooled as numbers.
        kinds, spooled = dict[str, int](), COLUMNS | {"kind": "<i4"}

        def write(frame: Frame) -> None:
            columns = columns_of(frame, lambda kind: kinds.setdefault(kind, len(kinds)))
            for spool, column, dtype in zip(spools, columns, spooled.values(), strict=True):
                spool.write(column.astype(dtype).tobytes())

        yield write
        names = np.array([*kinds, *KINDS.values()])
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for spool, (name, dtype) in zip(spools, spooled.items(), strict=True):
                size, stored = np.dtype(dtype).itemsize, names.dtype.str if name == "kind" else dtype
                header = {"descr": stored, "fortran_order": False, "shape": (spool.tell() // size,)}
                spool.seek(0)
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array_header_1_0(member, header)
                    for chunk in iter(partial(spool.read, SPOOLED_AT_ONCE * size), b""):
                        member.write(names[np.frombuffer(chunk, dtype)].tobytes() if name == "kind" else chunk)
            with archive.open("scene.npy", "w") as member:
                np.save(member, scene_text(scene, path))
