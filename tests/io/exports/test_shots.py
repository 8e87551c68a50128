"""Birds in USD and glTF act as they are drawn."""

import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
from pxr import Usd, UsdGeom, UsdSkel

from flock3d import Flock3DError
from flock3d.app.filming import film
from flock3d.geometry.models.reading import read_model
from flock3d.geometry.vectors import smoothstep
from flock3d.io.exports.usd import prototypes
from flock3d.io.exports.usd import shot as usd_stage
from flock3d.scene.camera.files import load_track
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import clip_traits, gaits
from tests.helpers import fly, frames, norm, start
from tests.io.exports.helpers import open_shot

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def written(shot, every):
    with shot as add:
        for frame in every:
            add(frame, Camera.of_scene(frame.scene, 1.5))


def as_drawn(frame, row):
    """One bird's vertices in the world."""
    birds, species = frame.groups[0]
    creature, place, points = load_model(species.model), gaits(birds)[row], 0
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
    written(shot, every[::2])
    assert gaits(every[0].birds)[2] <= 2 < 4 == gaits(every[-1].birds)[2]
    file = read_model(path).rig if ending == "glb" else Usd.Stage.Open(str(path))
    if ending == "glb":
        weights = file.animations["flight"].channels[2, "weights"].keys
        assert 0 <= weights.min() <= weights.max() <= 1, "Blender would clamp them"
    for step in range(0, 360, 17):
        wanted = as_drawn(every[step], 2)
        if ending == "glb":
            sources = np.arange(2 * len(wanted), 3 * len(wanted))
            found = file.posed(sources, file.animations["flight"], np.array([step / 60]))[:, 0]
        else:
            found = in_usd(file, 2, 1 + step / 2)
        assert norm(found - wanted).max() < 0.05


def test_beyond_the_limit_birds_share_prototypes_but_never_a_sitting_one_with_a_flying_one(tmp_path, monkeypatch):
    monkeypatch.setattr(prototypes, "MAX_PROTOTYPES", 4)
    sim = start({"flock.count": 30, "poles.0.perches": 12, "perching": {"stop_mode": True, "takeoff_rate": 0}}, "pole")
    written(open_shot(tmp_path / "a.usdc", sim.scene, 2), frames(sim, 10, every=30))
    stage = Usd.Stage.Open(str(tmp_path / "a.usdc"))
    own = np.array(UsdGeom.PointInstancer.Get(stage, "/Shot/Birds").GetProtoIndicesAttr().Get(21))
    sits = sim.frame.birds.states == 2
    assert (sits.sum(), own.max() < 8, set(own[sits]) & set(own[~sits])) == (12, True, set())


def test_a_shot_that_goes_to_the_disk_as_it_grows_is_the_same(tmp_path, monkeypatch):
    every = list(frames(start({"flock.count": 9}), 0.3))
    for name, most in (("whole", 1e9), ("parts", 20)):
        monkeypatch.setattr(usd_stage, "MAX_UNSAVED_POSES", most)
        (tmp_path / name).mkdir()
        written(open_shot(tmp_path / name / "a.usda", every[0].scene, 60), every)
    assert (tmp_path / "whole/a.usda").read_text() == (tmp_path / "parts/a.usda").read_text()


def test_things_move_come_and_go_when_they_did(tmp_path):
    moving = {"obstacles.0.center": [8, 12, 0], "meshes.0.position": [0, 0, 6], "look.sun": [90, 30]}
    events = [{"time": 1, "over": 1, "set": moving}, {"time": 2, "set": {"predators.count": 1, "poles": [{}]}}]
    sim = start(
        {"flock.count": 2, "obstacles": [{"center": [0, 12, 0]}], "meshes": [{"avoid": False}], "events": events}
    )
    written(open_shot(tmp_path / "a.usdc", sim.scene, 2), frames(sim, 3, every=30))
    stage = Usd.Stage.Open(str(tmp_path / "a.usdc"))

    def over_time(path, read):
        return [read(stage.GetPrimAtPath(f"/Shot/{path}"), number) for number in range(1, 8)]

    def placement(prim, number):
        return np.array(UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(number))

    assert over_time(
        "Obstacles", lambda prim, at: np.mean(prim.GetAttribute("extent").Get(at), axis=0)[0]
    ) == pytest.approx([0, 0, 0, 4, 8, 8, 8], abs=1e-3)
    assert over_time("Meshes/Mesh0", lambda *each: placement(*each)[3, 2]) == pytest.approx([0, 0, 0, 3, 6, 6, 6])
    assert over_time("Sun", placement)[-1][2, :3] == pytest.approx([3**0.5 / 2, 0.5, 0], abs=1e-6)
    assert over_time("Wood", lambda prim, at: prim.GetAttribute("visibility").Get(at))[3:5] == [
        "invisible",
        "inherited",
    ]
    assert over_time("Predators", lambda prim, at: len(prim.GetAttribute("protoIndices").Get(at))) == [0] * 4 + [1] * 3
    assert set(over_time("Points/PredatorsPoints", lambda prim, at: len(prim.GetAttribute("points").Get(at)))) == {1}


def test_in_a_glb_a_bird_that_is_not_there_has_no_size(tmp_path):
    sim = start({"flock.count": 1, "events": [{"time": 1, "set": {"flock.count": 2}}]})
    written(open_shot(tmp_path / "a.glb", sim.scene, 2), frames(sim, 2, every=30))
    rig = read_model(tmp_path / "a.glb").rig
    placements = rig.placement(1, rig.animations["flight"], np.array([0, 0.5, 1, 2]))
    assert norm(placements[:, :3, 0]) == pytest.approx([0, 0, 0.8, 0.8])
    assert placements[-1, :3, 3] == pytest.approx(fly(sim, 0).birds.positions[1])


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
    assert [np.degrees(2 * np.arctan(load_track(name)(time).spread)) for time in (0, 0.5, 1)] == pytest.approx(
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
    count = file.count / 2 if name == "a.glb" else len(UsdGeom.Mesh.Get(file, piece).GetPointsAttr().Get())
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


def test_a_glb_refuses_a_shifted_lens():
    frame = start({"flock.count": 1}).frame
    with pytest.raises(Flock3DError, match="shifted"), open_shot(Path("a.glb"), frame.scene, 1) as add:
        add(frame, Camera(np.zeros(3), 9, 0, 0, 40, shift=(0.1, 0)))


@pytest.mark.parametrize(("name", "is_interrupted"), [("a.usdc", False), ("a.usda", False), ("a.usdc", True)])
def test_a_usd_draft_is_closed_before_it_is_removed_as_windows_demands(monkeypatch, name, is_interrupted):
    def remove_unless_open(folder, **options):
        process = psutil.Process()
        held = [each.path for each in (*process.open_files(), *getattr(process, "memory_maps", list)())]
        if not any(Path(path).is_relative_to(Path(folder).absolute()) for path in held):
            remove(folder, **options)

    remove, every = shutil.rmtree, list(frames(start({"flock": {"count": 400, "model.path": "fish"}}), 0.05))
    monkeypatch.setattr(shutil, "rmtree", remove_unless_open)
    monkeypatch.setattr(usd_stage, "MAX_UNSAVED_POSES", 500)
    monkeypatch.setattr(prototypes, "MAX_PROTOTYPES", 1)
    with suppress(KeyboardInterrupt), open_shot(Path(name), every[0].scene, 60) as add:
        for frame in every:
            add(frame, Camera.of_scene(frame.scene, 1.5))
        if is_interrupted:
            raise KeyboardInterrupt
    assert {path.name for path in Path().iterdir()} == (set() if is_interrupted else {name, f"{name}.birds_0.png"})
