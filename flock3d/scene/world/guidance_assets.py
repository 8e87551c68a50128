"""Loading the files and texts that curves and formations are made from."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from flock3d.core.files.paths import user_path
from flock3d.engine.table import Table
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.scene.settings.species import Species
from flock3d.scene.world.curve_files import Polyline, read_polyline
from flock3d.scene.world.formations import sample_formation

AssetKey = tuple[str, str]  # "curve", "text", "image" or "mesh", and then the file's name or the text
GuidanceAssets = Mapping[AssetKey, Polyline | Table]  # a curve's polyline, or a formation's spots


def load_guidance_assets(species: Iterable[Species], loaded: GuidanceAssets) -> GuidanceAssets:
    """Those in `loaded` are reused even if their files have changed, so that a run reads each file only once."""
    return {key: loaded[key] if key in loaded else _load_current(*key) for key in _keys(species)}


def _keys(species: Iterable[Species]) -> Iterator[AssetKey]:
    for each in species:
        if each.curve.file:
            yield "curve", each.curve.file
        if each.formation.figure:
            yield each.formation.figure


def _load_current(kind: str, source: str) -> Polyline | Table:
    return _load(kind, source, None if kind == "text" else revision_of(user_path(source)))


@lru_cache(maxsize=16)
def _load(kind: str, source: str, _revision: Revision | None) -> Polyline | Table:
    return read_polyline(source) if kind == "curve" else sample_formation(kind, source)
