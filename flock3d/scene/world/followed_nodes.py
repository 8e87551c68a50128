"""The nodes of glTF files that a goal or a scare follows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from flock3d.core.errors import Flock3DError, did_you_mean
from flock3d.core.files.paths import split_node_path
from flock3d.geometry.models.files import GLTF_FORMATS, resolve_model
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.world.props import bundled_meshes, placement_matrix

if TYPE_CHECKING:
    from flock3d.geometry.models.playback import Playback
    from flock3d.geometry.models.rig import Rig


@dataclass(frozen=True)
class FollowedNode:
    path: Path
    playback: "Playback"
    node: int
    mesh: MeshSettings  # which places the file
    starts_at: float  # s

    def positions(self, times: Scalars) -> Rows:
        """Of its origin at F of the scene's times, (F, 3) m. Rounded, so that every processor gets the same bits."""
        in_file = self.playback.node_transforms([self.node], times - self.starts_at)[:, 0, :, 3]
        positions: Rows = (in_file @ placement_matrix(self.mesh).T).round(9)
        return positions


def followed_nodes(scene: Scene, loaded: Mapping[str, FollowedNode]) -> Iterator[tuple[str, FollowedNode]]:
    """Each by the value of its `follow`. The files of those in `loaded` are not read again."""
    values = (table.follow for species in scene.all_species.values() for table in (species.goal, species.scare))
    for follow in filter(None, dict.fromkeys(values)):
        try:
            yield follow, _followed_node(follow, scene, loaded.get(follow))
        except Flock3DError as error:
            raise Flock3DError(f"cannot follow {follow}: {error}") from error


def _followed_node(follow: str, scene: Scene, loaded: FollowedNode | None) -> FollowedNode:
    """If the file is one of the scene's meshes, the node is placed and timed with it."""
    file, name = split_node_path(follow)
    path = loaded.path if loaded else resolve_model(file, bundled_meshes())
    if path.suffix.lower() not in GLTF_FORMATS:
        raise Flock3DError("only a glTF file has nodes")
    rig = loaded.playback.rig if loaded else _read(path, revision_of(path))
    meshes = [mesh for mesh in scene.meshes if _is_same_file(mesh.path, path)]
    if len(meshes) > 1:
        raise Flock3DError(f"{len(meshes)} meshes have that file; the one to follow must have a copy of its own")
    (mesh,) = meshes or [MeshSettings()]
    playback = _playback(rig, mesh.clips if mesh.animate else None)
    return FollowedNode(path, playback, _node_named(name, rig), mesh, scene.start_of(mesh))


def _is_same_file(name: str, path: Path) -> bool:
    return bundled_meshes().get(name.lower(), Path(name)).resolve() == path.resolve()


def _node_named(name: str, rig: "Rig") -> int:
    from flock3d.geometry.models.playback import listed

    names = rig.node_names
    (matches,) = np.nonzero([each == name for each in names])
    if not name or not len(matches):
        advice = did_you_mean(name, names) or f"its nodes are {listed(filter(None, names))}"
        problem = f"it has no node '{name}'" if name else "add # and the name of a node"
        raise Flock3DError(f"{problem}; {advice}")
    if len(matches) > 1:
        raise Flock3DError(f"{len(matches)} of its nodes have that name; rename the one to follow")
    return int(matches[0])


@lru_cache(maxsize=16)
def _read(path: Path, _revision: Revision) -> "Rig":
    from flock3d.geometry.models.reading import read_rig  # the readers are slow to import

    return read_rig(path)


@lru_cache(maxsize=16)
def _playback(rig: "Rig", clips: tuple[str, ...] | None) -> "Playback":
    """With None, nothing plays."""
    from flock3d.geometry.models.animation import REST_POSE
    from flock3d.geometry.models.playback import Playback

    return Playback(rig, REST_POSE, 0) if clips is None else Playback.of(rig, clips)
