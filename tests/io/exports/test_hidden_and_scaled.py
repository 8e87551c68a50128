"""Shots leave hidden birds out and resize birds, and every other bird keeps its bits."""

from functools import cache

import numpy as np
import pytest
from pxr import Usd, UsdGeom, UsdSkel
from pygltflib import GLTF2

from flock3d.geometry.models.reading import read_model
from flock3d.io.exports.usd import prototypes
from flock3d.scene.creatures.morphs import Morphs
from flock3d.scene.world.perches import STANDING_HEIGHT
from tests.helpers import GPU, frames, start, with_birds
from tests.io.exports.helpers import open_shot, write_shot

ENGINES = pytest.mark.parametrize("engine", ["numba", GPU])
FPS = 10
fitted = cache(Morphs.of)  # which is most of a small shot's time


def usd_birds(path):
    """By id and frame: position, scale, orientation and the weights of the wings."""
    stage = Usd.Stage.Open(str(path))
    instancer = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds")
    animations = [UsdSkel.Animation(prim) for prim in stage.Traverse() if prim.IsA(UsdSkel.Animation)]
    birds = {}
    for frame in range(1, int(stage.GetEndTimeCode()) + 1):
        names = ("ids", "protoIndices", "positions", "scales", "orientations")
        ids, *columns = (np.array(instancer.GetPrim().GetAttribute(name).Get(frame)) for name in names)
        assert list(UsdGeom.Points.Get(stage, "/Shot/Points/BirdsPoints").GetIdsAttr().Get(frame)) == list(ids)
        for bird, prototype, *placement in zip(ids, *columns, strict=True):
            birds[bird, frame] = [*placement, np.array(animations[prototype].GetBlendShapeWeightsAttr().Get(frame))]
    return birds


def glb_birds(path):
    """The same, for the frames in which a bird has a size."""
    animation = read_model(path).rig.animations["flight"]
    nodes = GLTF2.load(path).nodes
    birds = {}
    for node, bird in ((index, int(each.name.split()[1])) for index, each in enumerate(nodes) if each.mesh == 0):
        times = animation.channels[node, "translation"].times
        scale = animation.channels.get((node, "scale"))
        scales = scale.sample(times) if scale else [nodes[node].scale] * len(times)
        positions, *rest = (
            animation.channels[node, name].sample(times) for name in ("translation", "rotation", "weights")
        )
        birds |= {(bird, n): row for n, row in enumerate(zip(positions, scales, *rest, strict=True), 1) if any(row[1])}
    return birds


@pytest.fixture(params=[(".usdc", usd_birds), (".glb", glb_birds)], ids=["usd", "glb"])
def exported(request, tmp_path, monkeypatch):
    suffix, read = request.param
    for limit in ("MIN_PROTOTYPES", "MAX_PROTOTYPES"):  # so that birds share their wings, as in a large flock
        monkeypatch.setattr(prototypes, limit, 2)

    monkeypatch.setattr(Morphs, "of", fitted)

    def exported(frames):
        frames = list(frames)
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}{suffix}"
        write_shot(open_shot(path, frames[0].scene, FPS, birds_only=True), frames)
        return read(path)

    return exported


@ENGINES
def test_a_hidden_bird_is_left_out_and_the_others_keep_their_bits(exported, engine):
    def shot(changes):
        birds = exported(frames(start({"flock.count": 5, "engine": engine} | changes), 0.2, every=6))
        return {key: [np.asarray(each).tobytes() for each in values] for key, values in birds.items()}

    whole = shot({})
    less = shot({"look.hidden": [0], "events": [{"time": 0.2, "set": {"look.hidden": [0, 1]}}]})
    assert whole.keys() - less.keys() == {(0, 1), (0, 2), (0, 3), (1, 3)}
    assert less.items() <= whole.items()


@ENGINES
def test_a_resized_bird_keeps_its_path_and_its_wings_and_its_feet_stay_on_the_perch(exported, engine):
    def shot(scale):
        frame = start({"flock.count": 2, "engine": engine, "flock.model.display_scale": scale}).frame
        frame.species["flock"] = frame.birds.subset(np.arange(2))
        standing = {"headings": np.float32([[0, 0, 1]] * 2), "ups": np.float32([[0, 1, 0]] * 2)}
        return exported([with_birds(frame, settling=np.float32([0, 2]), **standing)] * 2)

    usual, large = shot(1), shot(3)
    for bird in (0, 1):
        assert large[bird, 1][1] == pytest.approx(3 * np.array(usual[bird, 1][1]))
        assert all(map(np.array_equal, large[bird, 1][2:], usual[bird, 1][2:]))
    assert np.array_equal(large[0, 1][0], usual[0, 1][0])
    feet, large_feet = (
        birds[1, 1][0] - STANDING_HEIGHT * np.multiply(birds[1, 1][1], (0, 1, 0)) for birds in (usual, large)
    )
    assert large_feet == pytest.approx(feet, abs=1e-5)
