"""What holds for both USD and glTF shots."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pxr import Usd, UsdGeom, UsdSkel

from flock3d import Flock3DError
from flock3d.app.filming import film
from flock3d.engine.vectors import smoothstep
from flock3d.geometry.models.reading import read_model
from flock3d.scene.camera.files import load_track
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import clip_traits, gaits
from tests.helpers import frames, norm, start
from tests.io.exports.helpers import open_shot, write_shot

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def as_drawn(frame, row):
    """One bird's vertices in the world."""
    birds, species = frame.groups[0]
    creature, place, points = load_model(species.model, is_hero=True), gaits(birds)[row], 0
    share = smoothstep(0, 1, place % 1)
    for clip, part in zip(creature.clips[int(place) :], (1 - share, share), strict=False):
        step, onward = divmod(
            clip.count * clip.phases(birds.wing_phases, clip_traits(birds), species.model.size, frame.time)[row], 1
        )
        ends = creature.levels[0][0].poses[:, clip.first + (int(step) + np.arange(2)) % clip.count]
        points += part * (ends[:, 0] + onward * (ends[:, 1] - ends[:, 0]))
    axes = [np.cross(birds.ups[row], birds.headings[row]), birds.ups[row], birds.headings[row]]
    return birds.positions[row] + birds.wingspans(species)[row] * points @ axes


def in_usd(stage, row, number):
    birds = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds")
    root = birds.GetPrototypesRel().GetTargets()[birds.GetProtoIndicesAttr().Get(number)[row]]
    mesh = UsdGeom.Mesh.Get(stage, f"{root}/Piece0")
    animation = UsdSkel.BindingAPI(UsdSkel.BindingAPI(mesh).GetSkeleton()).GetAnimationSource()
    shapes = (
        UsdSkel.BlendShape.Get(stage, each) for each in UsdSkel.BindingAPI(mesh).GetBlendShapeTargetsRel().GetTargets()
    )
    weights = np.array(UsdSkel.Animation(animation).GetBlendShapeWeightsAttr().Get(number))
    assert 0 <= weights.min() <= weights.max() <= 1.0001, "Blender would clamp them"
    points = np.array(mesh.GetPointsAttr().Get()) + np.tensordot(
        weights, [each.GetOffsetsAttr().Get() for each in shapes], 1
    )
    matrix = np.array(birds.ComputeInstanceTransformsAtTime(number, number)[row])
    return points @ matrix[:3, :3] + matrix[3, :3]


@pytest.mark.parametrize("ending", ["usdc", "usda", "glb"])
@pytest.mark.parametrize("model", ["crow", "fish"])
def test_a_bird_flies_lands_and_sits_as_it_is_drawn_even_between_frames(tmp_path, ending, model):
    changes = {
        "flock": {"count": 3, "variation": 0.2, "model.path": model},
        "perching": {"stop_mode": True, "radius": 60},
    }
    sim, path = start(changes, "pole"), tmp_path / f"shot.{ending}"
    every = list(frames(sim, 6))
    shot = open_shot(path, sim.scene, 30, birds_only=True)
    write_shot(shot, every[::2])
    assert gaits(every[0].birds)[2] <= 2 < 4 == gaits(every[-1].birds)[2]
    file = read_model(path).rig if ending == "glb" else Usd.Stage.Open(str(path))
    if ending == "glb":
        weights = file.animations["flight"].channels[2, "weights"].keys
        assert 0 <= weights.min() <= weights.max() <= 1, "Blender would clamp them"
    for step in range(0, 360, 17):
        wanted = as_drawn(every[step], 2)
        if ending == "glb":
            sources = np.arange(2 * len(wanted), 3 * len(wanted))
            found = file.posed_positions(sources, file.animations["flight"], np.array([step / 60]))[:, 0]
        else:
            found = in_usd(file, 2, 1 + step / 2)
        assert norm(found - wanted).max() < 0.05


def shot_of(name, changes, seconds, fps, **birds):
    """Through the scene's own camera."""
    scene = start({"flock.model.path": "sphere"} | changes, **birds).scene
    times = np.arange(round(seconds * fps) + 1) / fps
    is_glb = name.endswith("glb")
    with open_shot(Path(name), scene, fps) as add:
        for frame, cameras in film(scene, times, lambda _: 16 / 9, lambda _: None):
            add(frame, cameras[0])
    return read_model(Path(name)).rig if is_glb else Usd.Stage.Open(name)


@pytest.mark.parametrize("name", ["a.glb", "a.usdc"])
@pytest.mark.parametrize("fps", [10, 24])
def test_at_a_seam_a_bird_jumps_and_so_does_the_camera_that_chases_it(name, fps):
    changes = {
        "world": {"boundary": "wrap", "size": [60, 26, 60]},
        "camera.mode": "chase",
        "flock": {"noise": 0, "realism": 0},
    }
    file = shot_of(name, changes, 1, fps, positions=[[27.01, 13, 0]], velocities=[[8, 0, 0]])
    times = np.linspace(0, 1, 241)
    if name == "a.glb":
        readings = [file.placement(0, file.animations["flight"], times)[:, 0, 3]]
    else:
        birds, points = UsdGeom.PointInstancer.Get(file, "/Shot/Birds"), file.GetPrimAtPath("/Shot/Points/BirdsPoints")
        readings = [
            [birds.GetPositionsAttr().Get(code)[0][0] for code in 1 + fps * times],  # as Blender reads it
            [birds.ComputeInstanceTransformsAtTime(code, code)[0][3][0] for code in 1 + fps * times],
            [points.GetAttribute("points").Get(code)[0][0] for code in 1 + fps * times],
        ]
    eyes = np.array([load_track(name)(time).placement[0, 3] for time in times])
    for across in map(np.array, readings):
        assert across % 60 == pytest.approx(27.01 + 8 * times, abs=0.01)
        assert np.abs(across).max() < 30 + 8 / fps
        assert np.ptp(across - eyes) < 0.05


@pytest.mark.parametrize("name", ["a.glb", "a.usdc"])
def test_a_shots_lens_zooms(name):
    keyframes = [{"time": 0, "field_of_view": 60}, {"time": 1, "field_of_view": 20}]
    shot_of(name, {"flock.count": 1, "camera.keyframes": keyframes}, 1, 2)
    assert [np.degrees(2 * np.arctan(load_track(name)(time).tan_half_fov)) for time in (0, 0.5, 1)] == pytest.approx(
        [60, 40, 20]
    )


def test_in_a_glb_a_bird_grows_when_its_model_does():
    rig = shot_of("a.glb", {"flock.count": 1, "events": [{"time": 0.5, "set": {"flock.model.size": 2}}]}, 1, 1)
    assert norm(rig.placement(0, rig.animations["flight"], np.array([0, 1]))[:, :3, 0]) == pytest.approx([0.8, 2])


@pytest.mark.parametrize("name", ["a.glb", "a.usdc"])
def test_a_species_that_comes_later_has_the_model_that_it_comes_with(name):
    coming = {"predators.count": 1, "predators.model.path": "sphere"}
    file = shot_of(name, {"flock.count": 1, "events": [{"time": 0.5, "set": coming}]}, 1, 1)
    piece = "/Shot/Predators/Prototypes/Bird000/Piece0"
    count = file.vertex_count / 2 if name == "a.glb" else len(UsdGeom.Mesh.Get(file, piece).GetPointsAttr().Get())
    assert count == len(load_model(start(coming).scene.predators.model).levels[0][0].positions)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("a.glb", {"flock.model.path": "crow"}, "model of flock changes at 1 s"),
        ("a.usdc", {"flock.model.path": "crow"}, "model of flock changes at 1 s"),
        ("a.glb", {"obstacles.0.center": [5, 9, 0]}, "scenery changes at 1 s"),
        ("a.glb", {"poles": [{}]}, "scenery changes"),
        ("a.glb", {"meshes": [{"avoid": False}]}, "scenery changes"),
    ],
)
def test_a_change_that_a_shot_cannot_hold_is_refused(name, change, cause):
    with pytest.raises(Flock3DError, match=cause):
        shot_of(name, {"flock.count": 1, "obstacles": [{}], "events": [{"time": 0.5, "set": change}]}, 1, 1)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("output", ["shot.usdc", "shot.glb"])
def test_recorded_tracks_are_exported_as_a_shot(flock3d, output):
    flock3d("run boids --birds 5 --seconds 1 -o tracks.csv")
    flock3d(f"run tracks.csv --alone -o {output}")
    wanted = pd.read_csv("tracks.csv").query("t == 0.5")[["x", "y", "z"]].to_numpy()
    if output.endswith("usdc"):
        stage = Usd.Stage.Open(output)
        assert not {"Ground", "Camera", "Sun"} & {*stage.GetDefaultPrim().GetChildrenNames()}
        positions = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds").GetPositionsAttr().Get(16)
    else:
        rig = read_model(Path(output)).rig
        positions = [rig.placement(node, rig.animations["flight"], np.array([0.5]))[0, :3, 3] for node in range(5)]
    assert np.array(positions) == pytest.approx(wanted, abs=1e-3)
