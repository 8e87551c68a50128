"""Writing a shot as one animated glTF file: a node for each bird, which flaps by morph targets."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pygltflib as gltf
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial.transform import Rotation

from flock3d.creatures import load_model
from flock3d.creatures.creature import Gait
from flock3d.creatures.morphs import Acting, Morphs, in_between, keys_a_frame
from flock3d.errors import Flock3DError
from flock3d.files import replacing
from flock3d.formats.gltf_writing import GlbWriter
from flock3d.formats.shots import ASPECT, MOST_GLB_BIRDS, MOST_GLB_POSES, AddFrame
from flock3d.geometry.camera import Camera
from flock3d.geometry.mesh import WHITE, Mesh, plain_mesh
from flock3d.geometry.scenery import Detail
from flock3d.geometry.vectors import UP, normalize
from flock3d.meshes.gltf import WRAPS
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species
from flock3d.scene.storage import scene_text
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame
from flock3d.world.surfaces import surfaces_of
from flock3d.world.world import World

MOST_TRIANGLES = 2_000_000  # of a species; more birds than that allows get a coarser level of detail


class _Sample(NamedTuple):
    birds: Birds
    clock: float


@contextmanager
def glb_shot(path: Path, scene: Scene, fps: float, frames: int, alone: bool = False) -> Iterator[AddFrame]:
    """Yield a function that adds the next frame. The scenery, the lens and the models stay as they first are."""
    shown: list[tuple[Frame, Camera]] = []
    ids: set[int] = set()

    def add(frame: Frame, camera: Camera) -> None:
        shown.append((frame, camera))
        ids.update(*(birds.ids.tolist() for birds in frame.species.values()))
        if len(ids) > MOST_GLB_BIRDS or len(ids) * frames > MOST_GLB_POSES:
            raise Flock3DError(
                f"a .glb holds up to {MOST_GLB_BIRDS:,} birds, and {MOST_GLB_POSES:,} birds times frames; "
                f"this shot has {len(ids):,} birds in {frames:,} frames. Make it smaller, or write a .usdc"
            )

    with replacing(path) as draft:
        yield add
        shot, first = _Shot(np.arange(len(shown)) / fps), shown[0][0]
        for species in {each.name: each for frame, _ in shown[::-1] for _, each in frame.groups}.values():
            samples = [_Sample(frame.species.get(species.name, first.birds.none()), frame.clock) for frame, _ in shown]
            shot.add_species(species, samples, fps)
        if not alone:
            shot.add_scenery(first.world)
            shot.add_camera([camera for _, camera in shown])
        if not shot.animation.channels:
            raise Flock3DError("there are no birds to write")
        shot.tree.asset.extras = {"scene": scene_text(scene, path)}
        draft.write_bytes(shot.finished())


class _Shot(GlbWriter):
    def __init__(self, times: NDArray[Any]) -> None:
        super().__init__()
        self._times = self.accessor(times)
        self.animation = gltf.Animation(name="flight")
        self.tree.animations.append(self.animation)
        self._textures: dict[tuple[int, tuple[str, str]], int] = {}

    def add_species(self, species: Species, samples: list[_Sample], fps: float) -> None:
        ids = np.unique(np.concatenate([each.birds.ids for each in samples]))
        if not len(ids):
            return
        # A bird that is not there is shrunk to nothing, and waits where it is last or first seen.
        sizes, states = np.zeros((len(samples), len(ids))), np.full((len(samples), len(ids), 10), np.nan, np.float32)
        for size, state, (birds, clock) in zip(sizes, states, samples, strict=True):
            rows = np.searchsorted(ids, birds.ids)
            size[rows] = birds.wingspans(species)
            state[rows] = np.column_stack([birds.positions, birds.quaternions(), *Acting.of(birds, clock)[:3]])
        seen = np.maximum.accumulate(np.where(sizes > 0, np.arange(len(sizes))[:, None], (sizes > 0).argmax(axis=0)))
        states = np.take_along_axis(states, seen[..., None], axis=0)

        creature, keys = load_model(species.model), keys_a_frame(species.model.size, fps)
        level = sum(len(ids) * sum(len(piece.faces) for piece in each) > MOST_TRIANGLES for each in creature.levels)
        morphs = Morphs.of(
            creature, level, (min(states[..., 8].min(), Gait.GLIDE), max(states[..., 8].max(), Gait.FLY))
        )
        actings = [Acting(*state[:, 7:].T, each.clock) for state, each in zip(states, samples, strict=True)]  # type: ignore[call-arg]
        between = in_between(actings, keys)
        weights = np.array([np.rint(127 * morphs.weights(each, species.model.size)).astype("i1") for each in between])
        key_times = self.accessor(np.arange(len(weights)) / (keys * fps)) if len(morphs) else 0

        parts = zip(morphs.pieces, morphs.moves, morphs.turns, strict=True)
        mesh, nodes = self._mesh(species.name, [self._primitive(*each) for each in parts]), []
        for row, id in enumerate(ids):
            nodes.append(
                node := self._moving(f"{species.name} {id}", states[:, row, :3], states[:, row, 3:7], mesh=mesh)
            )
            self.tree.nodes[node].scale = [sizes[0, row]] * 3
            if np.ptp(sizes[:, row]):
                self.animate(self.animation, node, "scale", self._times, self.accessor(sizes[:, [row] * 3]))
            if len(morphs):
                self.animate(self.animation, node, "weights", key_times, self.accessor(weights[:, row].ravel(), "i1"))
        self.tree.nodes.append(gltf.Node(name=species.name, children=nodes))

    def add_scenery(self, world: World) -> None:
        for name, surface in surfaces_of(world, Detail.NEAR).items():
            if len(surface.faces):
                piece = plain_mesh(surface.positions, surface.normals, surface.faces)
                piece.colors[:, :3] = surface.colors[:, :3]
                self.tree.nodes.append(gltf.Node(name=name, mesh=self._mesh(name, [self._primitive(piece)])))
        shown = [prop for prop in world.props if prop.settings.draw != "hidden"]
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
        lens = gltf.Perspective(
            aspectRatio=ASPECT, yfov=math.radians(cameras[0].field_of_view), zfar=20_000, znear=0.05
        )
        self.tree.cameras.append(gltf.Camera(perspective=lens, type="perspective"))
        turns = Rotation.from_matrix([each.frame for each in cameras]).as_quat()
        self._moving("camera", np.array([each.eye for each in cameras]), turns, camera=0)

    def _moving(self, name: str, positions: NDArray[Any], turns: NDArray[Any], **holds: int) -> int:
        # Of the two quaternions for a turn, each key has the one nearer to the key before.
        turns = turns * np.cumprod([1, *np.where(np.sum(turns[1:] * turns[:-1], axis=1) < 0, -1, 1)])[:, None]
        self.tree.nodes.append(
            gltf.Node(name=name, translation=positions[0].tolist(), rotation=turns[0].tolist(), **holds)
        )
        for path, keys in (("translation", positions), ("rotation", turns)):
            self.animate(self.animation, len(self.tree.nodes) - 1, path, self._times, self.accessor(keys))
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
