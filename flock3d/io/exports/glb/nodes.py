"""The nodes of a glTF shot and their animation: birds, scenery and camera. F counts frames, and N birds."""

from typing import Any, NamedTuple

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.geometry.mesh import plain_mesh
from flock3d.geometry.scenery import Detail
from flock3d.geometry.vectors import Indices, Rows, sign_continuous
from flock3d.io.exports.glb.meshes import MeshBuilder
from flock3d.io.exports.glb.props import PropBuilder
from flock3d.io.exports.gltf_writing import GlbWriter
from flock3d.io.exports.seams import JUMP_FRACTION, seam_jumps
from flock3d.io.exports.shots import ASPECT_RATIO, FAR_CLIP, NEAR_CLIP, exported_spans, on_their_feet
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import Gait
from flock3d.scene.creatures.morphs import AnimationState, Morphs, keys_per_frame, subdivide_states
from flock3d.scene.settings.species import Species
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

MAX_HERO_BIRDS = 200  # birds of a species; more get the lighter mesh
MAX_TRIANGLES = 2_000_000  # of a species; more birds than that allows get a coarser level of detail


class _Keyframes(NamedTuple):
    """Every bird that a species ever has, in every frame. An absent bird has no size, and stays where it was last seen
    or will first be seen. A hidden one has no size either, but is kept so that the morph targets are the same.
    """

    ids: Indices  # (N,)
    wingspans: NDArray[Any]  # (F, N) m
    positions: NDArray[Any]  # (F, N, 3) m
    rotations: NDArray[Any]  # (F, N, 4) quaternions
    poses: list[AnimationState]  # (F)


def _keyframes_of(species: Species, frames: list[Frame]) -> _Keyframes:
    groups = [frame.species.get(species.name, frame.birds.empty()) for frame in frames]
    ids = np.unique(np.concatenate([birds.ids for birds in groups]))
    wingspans = np.zeros((len(frames), len(ids)))
    is_present = np.zeros(wingspans.shape, bool)
    states = np.full((len(frames), len(ids), 10), np.nan, np.float32)
    for index, (birds, frame) in enumerate(zip(groups, frames, strict=True)):
        rows = np.searchsorted(ids, birds.ids)
        settings = frame.scene.all_species.get(species.name, species)
        is_present[index, rows] = True
        wingspans[index, rows] = exported_spans(birds, settings) * frame.shows(birds.ids)
        positions = on_their_feet(birds, settings).positions
        wing_phases, gaits, traits, _ = AnimationState.of(birds, frame.clock)
        states[index, rows] = np.column_stack([positions, birds.quaternions(), wing_phases, gaits, traits])

    # Fill each absent bird's state from the last frame that had it, or else from the first.
    frame_indices = np.arange(len(frames))[:, None]
    source_frames = np.maximum.accumulate(np.where(is_present, frame_indices, is_present.argmax(axis=0)))
    states = np.take_along_axis(states, source_frames[..., None], axis=0)
    poses = [
        AnimationState(state[:, 7], state[:, 8], state[:, 9], frame.clock)
        for state, frame in zip(states, frames, strict=True)
    ]
    return _Keyframes(ids, wingspans, states[..., :3], states[..., 3:7], poses)


def _fit_morphs(species: Species, keyframes: _Keyframes) -> Morphs:
    """Morph targets for the gaits that occur, at the finest level of detail within `MAX_TRIANGLES`."""
    creature = load_model(species.model, is_hero=len(keyframes.ids) <= MAX_HERO_BIRDS)
    triangles_by_level = [sum(len(piece.faces) for piece in pieces) for pieces in creature.levels]
    level = sum(len(keyframes.ids) * triangles > MAX_TRIANGLES for triangles in triangles_by_level)
    gaits = np.array([pose.gaits for pose in keyframes.poses])
    gait_range = (min(gaits.min(), Gait.GLIDE), max(gaits.max(), Gait.FLY))
    return Morphs.of(creature, level, gait_range)


def _cumulative_offsets(jumps: Rows) -> Rows:
    """The sum of the jumps so far, before the first and after each, (J + 1, 3) m."""
    return np.vstack([np.zeros(3), jumps]).cumsum(axis=0)


class ShotBuilder:
    def __init__(self, frames: list[Frame], fps: float) -> None:
        self._frames = frames
        self._fps = fps
        self._file = GlbWriter()
        self._meshes = MeshBuilder(self._file)
        self._frame_times = self._file.accessor(np.arange(len(frames)) / fps)
        self._animation = gltf.Animation(name="flight")
        self._file.tree.animations.append(self._animation)

    @property
    def is_empty(self) -> bool:
        return not self._animation.channels

    def to_bytes(self, scene_text: str) -> bytes:
        self._file.tree.asset.extras = {"scene": scene_text}
        return self._file.finished()

    def add_species(self, species: Species) -> None:
        file = self._file
        keyframes = _keyframes_of(species, self._frames)
        shown_rows = np.flatnonzero(keyframes.wingspans.any(axis=0))
        if not len(shown_rows):
            return
        morphs = _fit_morphs(species, keyframes)
        key_count = keys_per_frame(species.model.size, self._fps)
        poses = subdivide_states(keyframes.poses, key_count)
        weights = np.array([np.rint(255 * morphs.weights(pose, species.model.size)).astype("u1") for pose in poses])
        weight_times = file.accessor(np.arange(len(weights)) / (key_count * self._fps)) if len(morphs) else None

        mesh = self._meshes.add_morphing(species.name, morphs)
        jumps = self._seam_jumps(keyframes.positions)
        children = []
        for row, bird_id in zip(shown_rows, keyframes.ids[shown_rows], strict=True):
            wingspans = keyframes.wingspans[:, row]
            bird = gltf.Node(name=f"{species.name} {bird_id}", mesh=mesh, scale=[wingspans[0]] * 3)
            node, root = self._add_moving(bird, keyframes.positions[:, row], keyframes.rotations[:, row], jumps[:, row])
            children.append(root)
            if np.ptp(wingspans):
                self._animate_by_frame(node, "scale", np.column_stack([wingspans] * 3))
            if weight_times is not None:
                weight_keys = file.accessor(weights[:, row].ravel(), "u1")
                file.animate(self._animation, node, "weights", weight_times, weight_keys)
        file.add_node(gltf.Node(name=species.name, children=children))

    def add_scenery(self, world: World) -> None:
        for name, surface in scenery_surfaces(world, Detail.EXPORTED).items():
            if len(surface.faces):
                piece = plain_mesh(surface.positions, surface.normals, surface.faces)
                piece.colors[:, :3] = surface.colors[:, :3]
                self._file.add_node(gltf.Node(name=name, mesh=self._meshes.add_static(name, [piece])))
        times = np.array([frame.animation_time for frame in self._frames])
        PropBuilder(self._file, self._meshes, self._animation, self._frame_times).add(world, times)

    def add_camera(self, cameras: list[Camera]) -> None:
        angles = np.radians([camera.field_of_view for camera in cameras])
        lens = gltf.Perspective(aspectRatio=ASPECT_RATIO, yfov=float(angles[0]), zfar=FAR_CLIP, znear=NEAR_CLIP)
        self._file.tree.cameras.append(gltf.Camera(perspective=lens, type="perspective"))
        eyes = np.array([camera.eye for camera in cameras])
        rotations = Rotation.from_matrix([camera.orientation for camera in cameras]).as_quat()
        # The camera jumps when its target does, which is the bird that it follows.
        jumps = self._seam_jumps(np.array([[camera.target] for camera in cameras]))[:, 0]
        self._add_moving(gltf.Node(name="camera", camera=0), eyes, rotations, jumps)
        if np.ptp(angles):
            keys = self._file.accessor(angles)
            self._file.animate_property(self._animation, "/cameras/0/perspective/yfov", self._frame_times, keys)

    def _seam_jumps(self, positions: NDArray[Any]) -> NDArray[Any]:
        """From positions, (F, N, 3) m, the jumps between consecutive frames, (F - 1, N, 3) m."""
        boxes = [frame.world.box for frame in self._frames[1:]]
        jumps = list(map(seam_jumps, positions, positions[1:], boxes))
        return np.reshape(jumps, positions[1:].shape)

    def _add_moving(self, node: gltf.Node, positions: Rows, rotations: NDArray[Any], jumps: Rows) -> tuple[int, int]:
        """Add an animated node. Return its index, and that of its topmost ancestor or itself.

        The node flies straight on through each seam, and a parent with step keys brings it back. Two linear keys close
        together would not do, since Blender merges them.
        """
        unwrapped = positions - _cumulative_offsets(jumps)
        rotations = sign_continuous(rotations)
        node.translation = unwrapped[0].tolist()
        node.rotation = rotations[0].tolist()
        index = self._file.add_node(node)
        self._animate_by_frame(index, "translation", unwrapped)
        self._animate_by_frame(index, "rotation", rotations)

        jump_frames = np.flatnonzero(jumps.any(axis=1))
        if not len(jump_frames):
            return index, index
        times = self._file.accessor(np.append(0, jump_frames + JUMP_FRACTION) / self._fps)
        offsets = self._file.accessor(_cumulative_offsets(jumps[jump_frames]))
        parent = self._file.add_node(gltf.Node(name=f"wrap {node.name}", children=[index]))
        self._file.animate(self._animation, parent, "translation", times, offsets, "STEP")
        return index, parent

    def _animate_by_frame(self, node: int, path: str, keys: NDArray[Any]) -> None:
        self._file.animate(self._animation, node, path, self._frame_times, self._file.accessor(keys))
