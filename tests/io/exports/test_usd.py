import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image
from pxr import Usd, UsdGeom, UsdShade

from flock3d import State
from flock3d.io.exports.usd import prototypes
from flock3d.io.exports.usd import shot as usd_stage
from flock3d.scene.camera.orbit import Camera
from tests.helpers import degrees_between, fly, frames, start
from tests.io.exports.helpers import LONG_NAME, SPECIES_COMING_AND_GOING, decode_picture, open_shot, write_shot

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_beyond_the_limit_birds_share_prototypes_but_never_a_sitting_one_with_a_flying_one(tmp_path, monkeypatch):
    monkeypatch.setattr(prototypes, "MAX_PROTOTYPES", 4)
    sim = start({"flock.count": 30, "poles.0.perches": 12, "perching": {"stop_mode": True, "takeoff_rate": 0}}, "pole")
    write_shot(open_shot(tmp_path / "a.usdc", sim.scene, 2), frames(sim, 10, every=30))
    stage = Usd.Stage.Open(str(tmp_path / "a.usdc"))
    own = np.array(UsdGeom.PointInstancer.Get(stage, "/Shot/Birds").GetProtoIndicesAttr().Get(21))
    sits = sim.frame.birds.states == 2
    assert (sits.sum(), own.max() < 8, set(own[sits]) & set(own[~sits])) == (12, True, set())


def test_a_shot_that_goes_to_the_disk_as_it_grows_is_the_same(tmp_path, monkeypatch):
    every = list(frames(start({"flock.count": 9}), 0.3))
    for name, most in (("whole", 1e9), ("parts", 20)):
        monkeypatch.setattr(usd_stage, "MAX_UNSAVED_POSES", most)
        (tmp_path / name).mkdir()
        write_shot(open_shot(tmp_path / name / "a.usda", every[0].scene, 60), every)
    assert (tmp_path / "whole/a.usda").read_text() == (tmp_path / "parts/a.usda").read_text()


def test_things_move_come_and_go_when_they_did(tmp_path):
    moving = {"obstacles.0.center": [8, 12, 0], "meshes.0.position": [0, 0, 6], "look.sun": [90, 30]}
    events = [{"time": 1, "over": 1, "set": moving}, {"time": 2, "set": {"predators.count": 1, "poles": [{}]}}]
    sim = start(
        {"flock.count": 2, "obstacles": [{"center": [0, 12, 0]}], "meshes": [{"avoid": False}], "events": events}
    )
    write_shot(open_shot(tmp_path / "a.usdc", sim.scene, 2), frames(sim, 3, every=30))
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


def test_in_a_shot_each_species_is_an_instancer_of_its_own_name(flock3d):
    Path("mine.toml").write_text(SPECIES_COMING_AND_GOING, "utf-8")
    flock3d("run mine.toml --seconds 0.6 --fps 5 -o shot.usdc")
    stage = Usd.Stage.Open("shot.usdc")
    for name, counts in {LONG_NAME: [3, 3, 3], "椋鳥": [2, 2, 0], "Late": [0, 1, 1]}.items():
        positions = UsdGeom.PointInstancer.Get(stage, f"/Shot/{name}").GetPositionsAttr()
        assert [len(positions.Get(number)) for number in (1, 2, 3)] == counts


def test_landing_is_delivered_as_usd_with_birds_that_flap_point_along_their_flight_and_sit(flock3d):
    flock3d("run landing --start 1 --seconds 11 --fps 5 -o shot.usdc")
    stage, frame = Usd.Stage.Open("shot.usdc"), fly(start(scene="landing"), 3)
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode(), stage.GetFramesPerSecond()) == (1, 55, 5)
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Y", 1)
    birds = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds")
    matrices = np.array(birds.ComputeInstanceTransformsAtTime(11, 11))
    assert matrices[:, 3, :3] == pytest.approx(frame.birds.positions, abs=1e-4)
    assert degrees_between(matrices[:, 2, :3], frame.birds.velocities).max() < 0.2
    assert degrees_between(matrices[:, 1, :3], frame.birds.ups).max() < 0.2
    assert not birds.GetProtoIndicesAttr().GetNumTimeSamples(), "Cycles would lose its motion vectors"
    states = UsdGeom.PrimvarsAPI(stage.GetPrimAtPath("/Shot/Points/BirdsPoints")).GetPrimvar("state")
    assert (set(states.Get(11)), set(states.Get(55))) == ({State.FLYING}, {State.PERCHED})
    texture = UsdShade.Shader.Get(stage, "/Shot/Materials/birds_0/Image").GetInput("file").Get().resolvedPath
    assert Image.open(texture).size == (2048, 1024)
    assert {"Camera", "Ground", "Wood", "Leaves", "Predators"} <= set(stage.GetDefaultPrim().GetChildrenNames())


@pytest.mark.usefixtures("gl")
def test_usd_and_film_match_frame_for_frame(flock3d):
    shot = "landing --birds 1 --set flock.model.path=sphere --start 2.51 --seconds 1 --fps 3"
    flock3d(f"run {shot} -o shot.usda")
    flock3d(f"render {shot} --transparent --size 640x360 -o frames/")
    stage = Usd.Stage.Open("shot.usda")
    for number in (1, 2, 3):
        lens = UsdGeom.Camera.Get(stage, "/Shot/Camera").GetCamera(number).frustum
        (position,) = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds").GetPositionsAttr().Get(number)
        x, y, _ = (lens.ComputeViewMatrix() * lens.ComputeProjectionMatrix()).Transform(position)
        rows, columns = np.nonzero(decode_picture(f"frames/frame_{number:05}.png", "rgba")[..., 3])
        assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx((320 * (1 + x), 180 * (1 - y)), abs=1)
