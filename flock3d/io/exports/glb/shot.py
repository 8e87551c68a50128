"""Writing a shot as one animated glTF file: a node for each bird, which flaps by morph targets."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial.transform import Rotation

from flock3d.core.errors import Flock3DError
from flock3d.core.files import replacing
from flock3d.geometry.mesh import WHITE, Mesh, plain_mesh
from flock3d.geometry.models.gltf import WRAPS
from flock3d.geometry.scenery import Detail
from flock3d.geometry.vectors import UP, Rows, normalize
from flock3d.io.exports.gltf_writing import GlbWriter
from flock3d.io.exports.seams import JUMP_AT, jumps_between
from flock3d.io.exports.shots import ASPECT, MOST_GLB_BIRDS, MOST_GLB_POSES, AddFrame, Cast
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import Gait
from flock3d.scene.creatures.morphs import Acting, Morphs, in_between, keys_a_frame
from flock3d.scene.files.storage import published_text
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species, species_of
from flock3d.scene.world.box import Box
from flock3d.scene.world.props import Prop
from flock3d.scene.world.surfaces import surfaces_of
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

MOST_TRIANGLES = 2_000_000  # of a species; more birds than that allows get a coarser level of detail
OTHERWISE = "write a .usdc, or the birds --alone"


@contextmanager
def glb_shot(path: Path, scene: Scene, fps: float, frames: int, alone: bool = False) -> Iterator[AddFrame]:
    """Yield a function that adds the next frame."""
    shown: list[Frame] = []
    cameras: list[Camera] = []
    ids: set[int] = set()
    cast = Cast()

    def add(frame: Frame, camera: Camera) -> None:
        cast.add(frame)
        ids.update(*(birds.ids.tolist() for birds in frame.species.values()))
        if len(ids) > MOST_GLB_BIRDS or len(ids) * frames > MOST_GLB_POSES:
            raise Flock3DError(
                f"a .glb holds up to {MOST_GLB_BIRDS:,} birds, and {MOST_GLB_POSES:,} birds times frames; "
                f"this shot has {len(ids):,} birds in {frames:,} frames. Make it smaller, or write a .usdc"
            )
        if not alone and any(camera.shift):
            raise Flock3DError(f"the camera's lens is shifted, which a .glb cannot hold; {OTHERWISE}")
        if not alone and shown and not _looks_the_same(shown[-1].world, frame.world):
            raise Flock3DError(f"the scenery changes at {frame.time:g} s, and in a .glb it stands still; {OTHERWISE}")
        shown.append(frame)
        cameras.append(camera)

    with replacing(path) as draft:
        yield add
        shot = _Shot([frame.world.box for frame in shown], fps)
        for species in cast.species.values():
            shot.add_species(species, shown)
        if not alone:
            shot.add_scenery(shown[0].world)
            shot.add_camera(cameras)
        if not shot.animation.channels:
            raise Flock3DError("there are no birds to write")
        shot.tree.asset.extras = {"scene": published_text(scene)}
        draft.write_bytes(shot.finished())


def _looks_the_same(before: World, after: World) -> bool:
    def outline(world: World) -> list[object]:
        surfaces = surfaces_of(world, Detail.NEAR)
        solids = [surfaces[name].positions.tobytes() for name in ("wood", "obstacles")]
        return [*solids, *((prop.shape, prop.placement.tobytes()) for prop in _shown_props(world))]

    return before is after or outline(before) == outline(after)


def _shown_props(world: World) -> list[Prop]:
    return [prop for prop in world.props if prop.settings.draw != "hidden"]


def _laps(jumps: Rows) -> Rows:
    """What the jumps add up to, before the first and after each, (J + 1, 3) m."""
    return np.vstack([np.zeros(3), jumps]).cumsum(axis=0)


class _Shot(GlbWriter):
    def __init__(self, boxes: list[Box], fps: float) -> None:
        """It has a box for each frame."""
        super().__init__()
        self._boxes, self._fps = boxes, fps
        self._times = self.accessor(np.arange(len(boxes)) / fps)
        self.animation = gltf.Animation(name="flight")
        self.tree.animations.append(self.animation)
        self._textures: dict[tuple[int, tuple[str, str]], int] = {}

    def add_species(self, species: Species, frames: list[Frame]) -> None:
        groups = [frame.species.get(species.name, frame.birds.none()) for frame in frames]
        ids = np.unique(np.concatenate([birds.ids for birds in groups]))
        # A bird that is not there is shrunk to nothing, and waits where it is last or first seen.
        sizes, states = np.zeros((len(frames), len(ids))), np.full((len(frames), len(ids), 10), np.nan, np.float32)
        for size, state, birds, frame in zip(sizes, states, groups, frames, strict=True):
            rows = np.searchsorted(ids, birds.ids)
            size[rows] = birds.wingspans(species_of(frame.scene).get(species.name, species))
            state[rows] = np.column_stack([birds.positions, birds.quaternions(), *Acting.of(birds, frame.clock)[:3]])
        seen = np.maximum.accumulate(np.where(sizes > 0, np.arange(len(sizes))[:, None], (sizes > 0).argmax(axis=0)))
        states = np.take_along_axis(states, seen[..., None], axis=0)

        creature, keys = load_model(species.model), keys_a_frame(species.model.size, self._fps)
        level = sum(len(ids) * sum(len(piece.faces) for piece in each) > MOST_TRIANGLES for each in creature.levels)
        morphs = Morphs.of(
            creature, level, (min(states[..., 8].min(), Gait.GLIDE), max(states[..., 8].max(), Gait.FLY))
        )
        actings = [Acting(*state[:, 7:].T, frame.clock) for state, frame in zip(states, frames, strict=True)]  # type: ignore[call-arg]
        between = in_between(actings, keys)
        weights = np.array([np.rint(255 * morphs.weights(each, species.model.size)).astype("u1") for each in between])
        key_times = self.accessor(np.arange(len(weights)) / (keys * self._fps)) if len(morphs) else 0

        parts = zip(morphs.pieces, morphs.moves, morphs.turns, strict=True)
        mesh, nodes = self._mesh(species.name, [self._primitive(*each) for each in parts]), []
        jumps = self._jumps(states[..., :3])
        for row, id in enumerate(ids):
            node = self._moving(
                f"{species.name} {id}", states[:, row, :3], jumps[:, row], states[:, row, 3:7], mesh=mesh
            )
            nodes.append(self._wrapping(node, jumps[:, row]))
            self.tree.nodes[node].scale = [sizes[0, row]] * 3
            if np.ptp(sizes[:, row]):
                self.animate(self.animation, node, "scale", self._times, self.accessor(sizes[:, [row] * 3]))
            if len(morphs):
                self.animate(self.animation, node, "weights", key_times, self.accessor(weights[:, row].ravel(), "u1"))
        self.tree.nodes.append(gltf.Node(name=species.name, children=nodes))

    def add_scenery(self, world: World) -> None:
        for name, surface in surfaces_of(world, Detail.NEAR).items():
            if len(surface.faces):
                piece = plain_mesh(surface.positions, surface.normals, surface.faces)
                piece.colors[:, :3] = surface.colors[:, :3]
                self.tree.nodes.append(gltf.Node(name=name, mesh=self._mesh(name, [self._primitive(piece)])))
        shown = _shown_props(world)
        meshes = {
            shape: self._mesh("mesh", [self._primitive(piece) for piece in shape.pieces])
            for shape in dict.fromkeys(prop.shape for prop in shown)
        }
        for number, prop in enumerate(shown):
            node = gltf.Node(name=f"mesh {number}", mesh=meshes[prop.shape], scale=[prop.settings.scale] * 3)
            node.rotation, node.translation = (
                Rotation.from_matrix(prop.turn).as_quat().tolist(),
                [*prop.settings.position],
            )
            self.tree.nodes.append(node)

    def add_camera(self, cameras: list[Camera]) -> None:
        angles = np.radians([each.field_of_view for each in cameras])
        lens = gltf.Perspective(aspectRatio=ASPECT, yfov=float(angles[0]), zfar=20_000, znear=0.05)
        self.tree.cameras.append(gltf.Camera(perspective=lens, type="perspective"))
        turns = Rotation.from_matrix([each.frame for each in cameras]).as_quat()
        jumps = self._jumps(np.array([[each.target] for each in cameras]))[:, 0]  # along with the bird that it follows
        node = self._moving("camera", np.array([each.eye for each in cameras]), jumps, turns, camera=0)
        self._wrapping(node, jumps)
        if np.ptp(angles):
            self.animate_property(self.animation, "/cameras/0/perspective/yfov", self._times, self.accessor(angles))

    def _jumps(self, positions: NDArray[Any]) -> NDArray[Any]:
        """From positions in each frame, (F, N, 3) m, the jumps across a seam after each but the last."""
        jumps = list(map(jumps_between, positions, positions[1:], self._boxes[1:]))
        return np.reshape(jumps, positions[1:].shape)

    def _moving(self, name: str, positions: Rows, jumps: Rows, turns: NDArray[Any], **holds: int) -> int:
        """A node that moves on through each seam. `_wrapping` brings it back."""
        positions = positions - _laps(jumps)
        # Of the two quaternions for a turn, each key has the one nearer to the key before.
        turns = turns * np.cumprod([1, *np.where(np.sum(turns[1:] * turns[:-1], axis=1) < 0, -1, 1)])[:, None]
        self.tree.nodes.append(
            gltf.Node(name=name, translation=positions[0].tolist(), rotation=turns[0].tolist(), **holds)
        )
        for path, keys in (("translation", positions), ("rotation", turns)):
            self.animate(self.animation, len(self.tree.nodes) - 1, path, self._times, self.accessor(keys))
        return len(self.tree.nodes) - 1

    def _wrapping(self, node: int, jumps: Rows) -> int:
        """A parent that makes the node's jumps by step keys, or the node if it has none.

        Two keys close together would not do, since Blender merges them.
        """
        frames = np.flatnonzero(jumps.any(axis=1))
        if not len(frames):
            return node
        times = self.accessor(np.append(0, frames + JUMP_AT) / self._fps)
        offsets = self.accessor(_laps(jumps[frames]))
        self.tree.nodes.append(gltf.Node(name=f"wrap {self.tree.nodes[node].name}", children=[node]))
        self.animate(self.animation, len(self.tree.nodes) - 1, "translation", times, offsets, "STEP")
        return len(self.tree.nodes) - 1

    def _mesh(self, name: str, primitives: list[Any]) -> int:
        self.tree.meshes.append(gltf.Mesh(name=name, primitives=primitives))
        return len(self.tree.meshes) - 1

    def _primitive(self, piece: Mesh, moves: Any = (), turns: Any = ()) -> Any:
        def stored(**arrays: Any) -> dict[str, int]:
            return {name: self.accessor(values, target=gltf.ARRAY_BUFFER) for name, values in arrays.items()}

        attributes = stored(
            POSITION=piece.positions, NORMAL=normalize(piece.normals.T, UP).T, COLOR_0=piece.colors.clip(0, 1)
        )
        surface = gltf.PbrMetallicRoughness(metallicFactor=0.0, roughnessFactor=0.9)
        material = gltf.Material(pbrMetallicRoughness=surface, doubleSided=piece.two_sided, alphaCutoff=None)
        if piece.texture is not WHITE:
            attributes |= stored(TEXCOORD_0=piece.uvs * (1, -1) + (0, 1))
            surface.baseColorTexture = gltf.TextureInfo(index=self._texture(piece))
            material.alphaMode = "MASK" if piece.texture[..., 3].min() < 128 else "OPAQUE"
        self.tree.materials.append(material)
        return gltf.Primitive(
            attributes=gltf.Attributes(**attributes),
            indices=self.accessor(piece.faces.ravel(), "<u4", gltf.ELEMENT_ARRAY_BUFFER),
            material=len(self.tree.materials) - 1,
            targets=[stored(POSITION=move, NORMAL=turn) for move, turn in zip(moves, turns, strict=True)],
        )

    def _texture(self, piece: Mesh) -> int:
        if (key := (id(piece.texture), piece.wraps)) not in self._textures:
            self._textures[key], numbers = len(self.tree.textures), {name: number for number, name in WRAPS.items()}
            Image.fromarray(piece.texture).save(picture := io.BytesIO(), "PNG")
            self.tree.images.append(gltf.Image(bufferView=self.view(picture.getvalue()), mimeType="image/png"))
            self.tree.samplers.append(gltf.Sampler(wrapS=numbers[piece.wraps[0]], wrapT=numbers[piece.wraps[1]]))
            self.tree.textures.append(gltf.Texture(source=self._textures[key], sampler=self._textures[key]))
        return self._textures[key]
