"""What curves and formations take from files and texts. Each is read once for a run."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from flock3d.core.files import user_path
from flock3d.geometry.models.revisions import revision_of
from flock3d.scene.settings.species import Species
from flock3d.scene.world.curves import read_stroke
from flock3d.scene.world.formations import spots_of

Figures = Mapping[tuple[str, str], Any]  # by kind, and the text or the file: a curve's Stroke, or a formation's spots


def figures_of(species: Iterable[Species], known: Figures) -> Figures:
    wanted = (
        key for each in species for key in (each.curve.file and ("curve", each.curve.file), each.formation.figure)
    )
    return {
        key: known.get(key) or _read(*key, key[0] == "text" or revision_of(user_path(key[1]))) for key in wanted if key
    }


@lru_cache(maxsize=16)
def _read(kind: str, source: str, _revision: object) -> Any:
    return read_stroke(source) if kind == "curve" else spots_of(kind, source)
