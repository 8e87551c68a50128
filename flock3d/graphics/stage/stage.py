"""Which stage a frame is on, how large that is, and how it is lit."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from flock3d.graphics.stage import hill
from flock3d.graphics.stage.backdrop import Backdrop, exposed_backdrop
from flock3d.graphics.stage.light import Light, outdoor_light
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.scene.world.backdrop import load_panorama
from flock3d.scene.world.props import MAX_GROUND_HEIGHT
from flock3d.scene.world.sun import sun_angles
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

StageName = Literal["meadow", "marsh", "sea", "plain", "page", "backdrop"]

AIR_HAZE_DENSITY = {"meadow": 0.62e-4, "marsh": 0.8e-4}  # per m
WATER_VISIBILITY = 34.0  # m in which the water takes all but 1 / e of a colour
MAX_EYE_RADIUS = 150.0  # m from the hill's top, at a scale of 1; from farther off the baked land would look stretched
SHORE_EYE_HEIGHT = 12.0  # m, up to which the marsh's far shore looks as near as it was baked
WATER_CLEARING = 1.9  # the least visibility, as a multiple of the camera's distance
SHORE_DISTANCE = 900.0  # m, as it was baked, with the mist over it
UNBOUNDED = 1e9  # m


@dataclass(frozen=True, eq=False)
class Stage:
    name: StageName
    light: Light
    cloud_cover: float = 0.0
    scale: float = 1.0  # of the meadow's hill
    haze_density: float = 0.0  # per m
    land_haze_density: float = 0.0  # per m of the baked land's own distances
    backdrop: Backdrop | None = None
    has_plants: bool = True  # not if a mesh is the ground, which they would grow through

    @property
    def is_photographic(self) -> bool:
        return self.name not in ("plain", "page")

    @property
    def panorama_key(self) -> tuple[object, ...]:
        """Equal for stages whose sky and far land look the same."""
        return self.name, self.light, self.land_haze_density

    @property
    def shore_distance(self) -> float:
        """How far off the marsh's far shore looks, m."""
        return SHORE_DISTANCE * self.land_haze_density / self.haze_density if self.name == "marsh" else UNBOUNDED

    @property
    def level_radius(self) -> float:
        """m from the origin within which the ground is at y = 0."""
        return self.scale * hill.PLATEAU_RADIUS if self.name == "meadow" else UNBOUNDED


def stage_of(frame: Frame, camera: Camera) -> Stage:
    scene = frame.scene
    name = _name_of(scene)
    if name == "backdrop":
        backdrop = exposed_backdrop(load_panorama(scene.look.backdrop))
        return Stage(name, backdrop.light, backdrop=backdrop)
    cover = scene.look.clouds if name in AIR_HAZE_DENSITY else 0.0
    light = outdoor_light(tuple(sun_angles(scene)), cover, name == "sea")
    has_plants = not any(prop.is_ground for prop in frame.world.visible_props)
    stage = partial(Stage, name, light, cover, has_plants=has_plants)
    if name == "sea":  # it clears as the camera backs away, so that a huge scene is not lost in it
        return stage(haze_density=1 / max(WATER_VISIBILITY, WATER_CLEARING * camera.distance))
    density = AIR_HAZE_DENSITY.get(name, 0)
    if name == "marsh":  # its far shore stays on the horizon, and so is ever farther off as the eye rises
        return stage(haze_density=density, land_haze_density=density * max(camera.eye[1] / SHORE_EYE_HEIGHT, 1))
    scale = _hill_scale(frame.world, camera)
    return stage(scale=scale, haze_density=density / scale, land_haze_density=density)


def _name_of(scene: Scene) -> StageName:
    if scene.text.file:
        return "page"
    return "backdrop" if scene.look.backdrop and scene.look.stage != "plain" else scene.look.stage


def _hill_scale(world: World, camera: Camera) -> float:
    """The hilltop holds the box, its level part all that stands on the ground, and it grows as the camera leaves."""
    standing = [world.branches.ends.T, world.posts.ends.T, world.obstacles.bottoms]
    standing += [np.abs(prop.bounds).max(axis=1, keepdims=True) for prop in world.props]
    driving = (prop for prop in world.animated_props if prop.bounds[0, 1] < MAX_GROUND_HEIGHT * world.box.size[1, 0])
    standing += [np.abs(prop.bounds).max(axis=0)[:, None] for prop in driving]
    flying = [world.box.high]
    if world.box.boundary == "open":  # the birds may be anywhere
        flying.append(np.reshape(camera.target, (3, 1)))
    level_reach, reach = (np.hypot(*np.hstack(points)[::2]).max(initial=0) for points in (standing, flying))
    eye_reach = np.linalg.norm(camera.eye)
    return float(max(1, level_reach / hill.PLATEAU_RADIUS, reach / hill.BOX_RADIUS, eye_reach / MAX_EYE_RADIUS))
