"""Collecting the frames of a glTF shot, and refusing what the format cannot hold. The file is built at the end."""

from collections.abc import Iterator
from contextlib import contextmanager

from flock3d.core.errors import Flock3DError
from flock3d.core.files.writing import atomic_write
from flock3d.geometry.scenery import Detail
from flock3d.io.exports.base import ExportRequest, ShotWriter
from flock3d.io.exports.glb.nodes import ShotBuilder
from flock3d.io.exports.glb.props import check_deformed_size
from flock3d.io.exports.shots import SpeciesModels
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.files.storage import published_text
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

MAX_BIRDS = 5000
MAX_POSES = 2_000_000  # birds times frames
ALTERNATIVES = "write a .usdc, or the birds --alone"


@contextmanager
def open_glb(request: ExportRequest) -> Iterator[ShotWriter]:
    frames: list[Frame] = []
    cameras: list[Camera] = []
    ids: set[int] = set()
    models = SpeciesModels()

    def write(frame: Frame, camera: Camera) -> None:
        models.add(frame)
        for birds in frame.species.values():
            ids.update(birds.ids.tolist())
        _check_size(len(ids), sum(map(len, frame.species.values())), request.frame_count)
        if not request.birds_only:
            if any(camera.shift):
                raise Flock3DError(f"the camera's lens is shifted, which a .glb cannot hold; {ALTERNATIVES}")
            check_deformed_size(frame.world, request.frame_count, ALTERNATIVES)
            if frames and not _has_same_scenery(frames[-1].world, frame.world):
                raise Flock3DError(
                    f"the scenery changes at {frame.time:g} s, and in a .glb only a mesh's own animation can move it; "
                    f"{ALTERNATIVES}"
                )
        frames.append(frame)
        cameras.append(camera)

    with atomic_write(request.path) as draft:
        yield write
        builder = ShotBuilder(frames, request.fps)
        for species in models.species.values():
            builder.add_species(species)
        if not request.birds_only:
            builder.add_scenery(frames[0].world)
            builder.add_camera(cameras)
        if builder.is_empty:
            raise Flock3DError("there are no birds to write")
        draft.write_bytes(builder.to_bytes(published_text(request.scene)))


def _check_size(bird_count: int, present_count: int, frame_count: int) -> None:
    if bird_count > MAX_BIRDS or bird_count * frame_count > MAX_POSES:
        with_gone = ", counting those that are gone" if bird_count > present_count else ""
        raise Flock3DError(
            f"a .glb holds up to {MAX_BIRDS:,} birds, and {MAX_POSES:,} birds times frames; "
            f"this shot has {bird_count:,} birds in {frame_count:,} frames{with_gone}. "
            "Make it smaller, or write a .usdc"
        )


def _has_same_scenery(before: World, after: World) -> bool:
    def fingerprint(world: World) -> list[object]:
        surfaces = scenery_surfaces(world, Detail.EXPORTED)
        solids = [surfaces[name].positions.tobytes() for name in ("wood", "obstacles")]
        props = [(prop.asset, prop.placement.tobytes()) for prop in world.visible_props]
        return [*solids, *props, *world.visible_animated_props]

    return before is after or fingerprint(before) == fingerprint(after)
