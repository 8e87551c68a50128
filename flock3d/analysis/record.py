"""The record beside a sweep's table, which says how its rows were made: a scene file, under a few comments."""

import hashlib
import json
import reprlib
from pathlib import Path

from flock3d.analysis.sweep import Sweep
from flock3d.errors import Flock3DError
from flock3d.files import beside, exists, read_text, user_path
from flock3d.scene import arithmetic
from flock3d.scene.keys import differences, flatten, plain
from flock3d.scene.settings import Scene
from flock3d.scene.storage import MOST_MEGABYTES, parse_scene, scene_text
from flock3d.world.page import MOST_MEGABYTES as LONGEST_TEXT

TIMES = "# Each run flew"
TEXT = "# The text"
DIGEST = "has the SHA-256"


class Record:
    def __init__(self, sweep: Sweep, table: Path) -> None:
        self._sweep, self._path = sweep, beside(table)
        self._times = f"{TIMES} {sweep.seconds!r} s, and was measured over the last {sweep.last!r} s."
        self._texts = self._fingerprints()
        self.text = "\n".join([self._times, *self._texts, scene_text(sweep.scene, table)])

    def difference(self) -> str:
        """What shows that the record on disk is another sweep's. A key that it lacks counts as its default."""
        name = self._path.name
        if not exists(self._path):
            return f"{name}, which says how it was made, is missing"
        try:
            text = read_text(self._path, MOST_MEGABYTES)
            stored = parse_scene(text, self._path)
        except Flock3DError as error:
            return str(error)
        if mismatch := arithmetic.mismatch(stored.arithmetic or arithmetic.FIRST):
            return f"it {mismatch}"

        lines = text.splitlines()
        times = next((line for line in lines if line.startswith(TIMES)), "")
        if times != self._times:
            return f"{name} has `{times[:100]}` where this sweep has `{self._times}`"
        # Read back from text, both scenes spell their paths alike.
        scene = parse_scene(self.text, self._path).scene
        if changes := differences(stored.scene, scene):
            key = next(iter(changes))
            then, now = (_shown(each, key) for each in (stored.scene, scene))
            return f"{name} has `{key} = {then}` where this sweep has `{key} = {now}`"
        return _edited([line for line in lines if line.startswith(TEXT)], self._texts)

    def check_texts(self) -> None:
        """Each run reads its text afresh, so an edit in the middle of a sweep would mix two."""
        if edited := _edited(self._texts, self._fingerprints()):
            raise Flock3DError(f"the sweep was stopped: {edited}")

    def _fingerprints(self) -> list[str]:
        """A line for each plugin, and each text that some run may fly. A missing text fails its runs."""
        scene = self._sweep.scene
        scripted = [flatten(event.set).get("text.file") for event in scene.events]
        files = dict.fromkeys([*self._sweep.varied.get("text.file", [scene.text.file]), *scripted])
        paths = [user_path(file) for file in files if file and file != "sample"]
        texts = [_fingerprint(path, read_text(path, LONGEST_TEXT)) for path in paths if exists(path)]
        return texts + [_fingerprint(plugin.path, plugin.source) for plugin in self._sweep.plugins]


def _fingerprint(path: Path, text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()
    return f"{TEXT} {json.dumps(path.name)} {DIGEST} {digest}."


def _shown(scene: Scene, key: str) -> str:
    try:
        return reprlib.repr(plain(scene.get(key)))
    except Flock3DError:  # only one of the two has that species
        return "nothing"


def _edited(then: list[str], now: list[str]) -> str:
    for line in then:
        if line not in now:
            name = line.removeprefix(TEXT).partition(DIGEST)[0].strip()
            return f"the text {name} is no longer the one that the finished runs flew"
    return ""
