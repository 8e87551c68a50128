"""The picture's part of the payload. `viewer/picture/content.js` has its types."""

from dataclasses import replace

import numpy as np

from flock3d.behaviors.registry import registered_behaviors
from flock3d.graphics import plain
from flock3d.graphics.camera_modes import wanted_camera
from flock3d.graphics.color_scales import palette_of
from flock3d.graphics.frame_uniforms import FRAME_BLOCK, frame_values, shader_defines
from flock3d.graphics.framing import perch_subjects
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.lines import Lines
from flock3d.graphics.noise import TEXTURE_SIZE, noise_pixels
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.graphics.overlays.guides import fixed_guide_lines, goal_points, guide_colors
from flock3d.graphics.palettes import display_rgb
from flock3d.graphics.passes.shadow_maps import SHADOW_BLOCK
from flock3d.graphics.quality import HIGH, LOW, MEDIUM
from flock3d.graphics.stage.stage import Stage, stage_of
from flock3d.graphics.view import View
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import PREDATORS
from flock3d.scene.vocabulary import name_of_kind
from flock3d.sim.frame import Frame
from flock3d.web.picture.assets import Assets, Content, block_content
from flock3d.web.picture.baker import baker
from flock3d.web.picture.camera import ASPECT, camera_content
from flock3d.web.picture.constants import shared_constants
from flock3d.web.picture.creatures import creature_content, letter_content
from flock3d.web.picture.scenery import scenery_content
from flock3d.web.picture.surroundings import REPEAT, ground_draws, panorama_draws
from flock3d.web.picture.vegetation import plant_draws, shrub_draws, vegetation_maps
from flock3d.web.picture.worlds import world_timelines

TIERS = {"fine": HIGH, "coarse": MEDIUM}  # each has its own draw calls
NOISE_QUALITY = 60
FAR_AWAY = 1e5  # m


def picture_content(scene: Scene, frame: Frame) -> Content:
    """`frame` is the first. The stage and its light stay as they are in it."""
    assets = Assets()
    world = frame.world
    camera = wanted_camera(frame, ASPECT)
    stage = stage_of(frame, camera)
    view = View(camera, (16, 9), ASPECT)
    timelines = world_timelines(scene, world)
    shadows = {each: baker().shadows(each, stage, view) for timeline in timelines for _, each in timeline}
    has_scenery = any(shadows.values())
    defines = {tier: shader_defines(stage, quality, False, has_scenery) for tier, quality in TIERS.items()}
    tiers = {
        tier: {
            "ground": ground_draws(assets, stage, each),
            "shrubs": shrub_draws(assets, stage, each) if stage.has_plants else [],
            "plants": plant_draws(assets, stage, each) if stage.has_plants else [],
        }
        for tier, each in defines.items()
    }
    sceneries = [
        [
            {"time": time, **scenery_content(assets, each, shadows[each], defines, len(shadows))}
            for time, each in timeline
        ]
        for timeline in timelines
    ]
    textures = {"sky_table": assets.table(stage.light.sky, 3)}
    if has_scenery or stage.name not in ("plain", "backdrop"):
        noise = np.frombuffer(noise_pixels(), np.uint8).reshape(TEXTURE_SIZE, TEXTURE_SIZE, 4)
        textures["noise"] = assets.image(noise[..., :3], NOISE_QUALITY, REPEAT, is_data=True)
    particles = assets.draw("stage/particles", defines["coarse"], depth="test", blend="over", points=True)
    is_replay = bool(scene.tracks.file) or frame.route is not None
    may_hunt = is_replay or len(frame.predators) > 0 or f"{PREDATORS}.count" in _changed_keys(scene)
    return {
        "constants": shared_constants(),
        "qualities": {"high": vars(HIGH), "medium": vars(MEDIUM), "low": vars(LOW)},
        "camera": camera_content(frame),
        "look": scene.look.model_dump(exclude={"backdrop", "plate"}),  # a path is the user's own
        "units": {"length": frame.units.length, "speed": frame.units.speed},
        "world": _world_content(frame),
        "stage": _stage_content(frame, stage),
        "overlays": _overlay_content(assets, frame),
        "species": _species_content(assets, frame, stage, defines, may_hunt),
        "letters": letter_content(assets, world.page, defines["coarse"]) if world.page else None,
        "tiers": tiers,
        "animationOffset": frame.animation_time - frame.time,
        "sceneries": sceneries,
        "panorama": panorama_draws(assets, stage, world, view, defines["coarse"]),
        "particles": particles if stage.name == "sea" else None,
        "blit": assets.draw("screen/blit", depth="none"),
        "blocks": {
            "FrameUniforms": block_content(FRAME_BLOCK, frame_values(stage, view, 0)),
            "ShadowUniforms": block_content(SHADOW_BLOCK, {}),
        },
        "sharedTextures": textures,
        "shaders": assets.shaders,
        "meshes": assets.meshes,
        "textures": assets.textures,
    }


def _changed_keys(scene: Scene) -> list[str]:
    changes = [each.set for each in scene.events] + [each.set for each in scene.lesson] + [scene.compare.set]
    return [key for each in changes for key in flatten(each)]


def _species_content(
    assets: Assets, frame: Frame, stage: Stage, defines: dict[str, Defines], may_hunt: bool
) -> list[Content]:
    """Every scene has a species of predators, whose model is left out if there will be none."""
    entries = []
    for species in frame.scene.all_species.values():
        has_model = species.name not in frame.world.homes and (may_hunt or species.name != PREDATORS)
        entries.append(
            {
                "name": species.name,
                "kind": name_of_kind(frame.scene, species),
                "size": species.model.size,
                "displayScale": species.model.display_scale,
                "variation": species.variation,
                "isSphere": species.model.path == "sphere",
                "hunts": bool(species.hunts),
                "hasLeader": species.leader.mode != "off",
                "speeds": None if species.is_particle else (species.min_speed, species.max_speed),
                "blindAngle": species.perception.blind_angle,
                "aimsAtCentroid": species.rules == "boids" and not species.cohesion.border,
                "creature": creature_content(assets, species.model, stage, defines) if has_model else None,
            }
        )
    return entries


def _world_content(frame: Frame) -> Content:
    world = frame.world
    subjects = perch_subjects(world)._asdict() if len(world.perches) else {}
    perches = {name: points.astype(np.float32) for name, points in subjects.items()} or None
    return {
        "size": frame.scene.world.size,
        "boundary": world.box.boundary,
        "flat": world.box.flat,
        "perches": perches,
        "linkingDistance": frame.scene.measures.linking_distance,
        "landing": frame.scene.perching.stop_mode,
    }


def _stage_content(frame: Frame, stage: Stage) -> Content:
    """How the stage depends on the camera is found by trying two: at the origin, and aimed far from it."""
    at_origin = Camera(np.zeros(3), 1.0, 0, 0, 45)
    near = stage_of(frame, at_origin)
    aimed_far = stage_of(frame, replace(at_origin, target=np.array([0, 0, -FAR_AWAY]), distance=FAR_AWAY))
    return {
        "name": stage.name,
        "minScale": near.scale,
        "scalePerMetre": aimed_far.scale / FAR_AWAY if aimed_far.scale > near.scale else 0,  # of the camera's target
        "hazeDensity": near.haze_density * near.scale,
        "shoreDistance": stage.shore_distance,
        **vegetation_maps(stage),
    }


def _overlay_content(assets: Assets, frame: Frame) -> Content:
    def joined(groups: list[Lines]) -> Lines:
        return np.concatenate([np.zeros(0, np.float32), *(each.ravel() for each in groups)])

    palette = palette_of(frame)._asdict()
    return {
        "lines": assets.draw("screen/line", depth="none", blend="over"),
        "text": assets.draw("screen/blit", ("KEEP_ALPHA",), depth="none", blend="over"),
        "floor": joined(plain.floor_grid(frame.world.box) if plain.is_shown(frame.scene) else []),
        "guides": joined(fixed_guide_lines(frame)),
        "goals": sorted(goal_points(frame)),
        "guideColors": guide_colors(frame)._asdict(),
        "contrastColor": plain.contrast_color(frame.scene),
        "leaderColor": display_rgb(palette.pop("leader")),
        "palette": {name: [display_rgb(color) for color in colors] for name, colors in palette.items()},
        "behaviorColors": {
            name: color_of(name)[:3] for each in registered_behaviors() for name in (each.name, each.label)
        },
    }
