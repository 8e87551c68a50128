"""Playing the animation clips of users' models."""

import json

import numpy as np
import pytest
import trimesh

from flock3d import Flock3DError, load_scene
from flock3d.cli.options.changes import parse_setting
from flock3d.geometry.models.animation import Animation
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.clips import choose_clips
from flock3d.scene.creatures.creature import Gait, clip_traits
from flock3d.scene.files.storage import save_scene
from flock3d.scene.settings.model import Model
from tests.gltf_files import square
from tests.helpers import fly, start

TIMES = np.array([[1], [2], [3]], "f4")  # s; a clip need not begin at 0
LIFT = np.array([[0, 0, 0], [0, 0, 0], [0, 1, 0], [0, 1, 0]], "f4")  # of the square's far edge


def animation(name, node, path, output, interpolation="LINEAR"):
    sampler = {"input": 0, "output": output, "interpolation": interpolation}
    return {"name": name, "samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]}


def morphing(names=("Fly",), keys=(0, 1, 0), interpolation="LINEAR"):
    clips = [animation(name, 0, "weights", 1, interpolation) for name in names]
    tree = json.loads(square(more=[TIMES, np.array(keys, "f4")[:, None], LIFT], animations=clips))
    tree["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 2}]
    return json.dumps(tree)


def hinged():
    """The far edge hangs on a joint at the near edge, which turns it up by a right angle and back."""
    skin = {"JOINTS_0": np.array([[0] * 4] * 2 + [[1] * 4] * 2, np.uint8), "WEIGHTS_0": np.full((4, 4), 0.25, "f4")}
    turns = np.array([[0, 0, 0, 1], [-(0.5**0.5), 0, 0, 0.5**0.5], [0, 0, 0, -1]], "f4")
    return square(
        skin,
        more=[TIMES, turns],
        nodes=[{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"children": [2]}, {}],
        skins=[{"joints": [1, 2]}],
        scenes=[{"nodes": [0, 1]}],
        animations=[animation("Armature|Flap", 2, "rotation", 1)],
    )


@pytest.fixture
def load(tmp_path):
    def load(text, name="a.gltf", **settings):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_model(Model(path=str(tmp_path / name), **settings))

    return load


def frames_of(creature, gait=Gait.FLY, name="poses", level=0):
    clip = creature.clips[gait]
    return getattr(creature.levels[level][0], name)[:, clip.first : clip.first + clip.count]


@pytest.mark.parametrize(
    ("interpolation", "keys", "lifts"),
    [
        ("LINEAR", (0, 1, 0), (0, 0.2, 1, 0.5)),
        ("STEP", (0, 1, 0), (0, 0, 1, 1)),
        ("CUBICSPLINE", (0, 0, 1, 0, 1, 0, -1, 0, 0), (0, 0.104 + 0.128, 1, 0.5 + 0.125)),
    ],
)
def test_morph_targets_play_as_their_sampler_says(load, interpolation, keys, lifts):
    poses = frames_of(load(morphing(keys=keys, interpolation=interpolation)))
    assert 2 * (poses[2, :, 1] - poses[0, :, 1])[[0, 6, 30, 45]] == pytest.approx(lifts, abs=1e-4)


def test_a_skin_follows_its_joints_the_short_way_round_and_its_normals_turn_with_it(load):
    creature = load(hinged())
    edge, normals = frames_of(creature)[3] - frames_of(creature)[0], frames_of(creature, name="pose_normals")[3]
    assert np.degrees(np.arctan2(edge[:, 1], edge[:, 2]))[[0, 10, 30, 45]] == pytest.approx([0, 30, 90, 45], abs=0.01)
    assert np.sum(edge * normals, axis=1) == pytest.approx(0, abs=2e-3)


def test_a_clip_that_travels_is_played_on_the_spot(load):
    moves = np.array([[0, 0, 0], [0, 1, 50], [0, 0, 100]], "f4")
    poses = frames_of(load(square(more=[TIMES, moves], animations=[animation("Run", 0, "translation", 1)])))
    assert np.ptp(poses[0], axis=0) == pytest.approx([0, 0.5, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("names", "given", "chosen"),
    [
        (["Survey", "Walk", "Run"], {}, {"FLY": "Run", "PERCH": "Survey"}),
        (["Take 001"], {}, {"FLY": "Take 001"}),
        (["Idle"], {}, {"FLY": "Idle", "PERCH": "Idle"}),
        (
            ["Death", "Rig|FlyLeft", "Rig|Fly", "bird_GLIDING", "Landing"],
            {},
            {"GLIDE": "bird_GLIDING", "FLY": "Rig|Fly", "LAND": "Landing"},
        ),
        (["Survey", "Walk", "Run"], {"fly": " walk", "perch": "Run"}, {"FLY": "Walk", "PERCH": "Run"}),
    ],
)
def test_clips_are_chosen_by_their_names_unless_they_are_given(names, given, chosen):
    on_one_node = dict.fromkeys(names, Animation({(0, "rotation"): None}))
    assert {gait.name: name for gait, (name,) in choose_clips(on_one_node, given).items()} == chosen


def test_it_says_which_clips_it_chose_and_a_wrong_name_lists_the_right_ones(load, caplog):
    load(morphing(["Sit", "Soar", "Flap"]), clips={"glide": "Soar"})
    assert 'a.gltf plays "Flap" to fly, "Sit" to perch' in caplog.text
    with pytest.raises(Flock3DError, match=r'no clip "Flop" for clips.fly; its clips are "Flap", "S\w+", "S\w+"'):
        load(morphing(["Sit", "Soar", "Flap"]), clips={"fly": "Flop"})
    with pytest.raises(Flock3DError, match="it has none, but can be given motion"):
        load(square(), clips={"fly": "Flap"})


def winged(names, times=(TIMES, TIMES), nodes=(0, 1)):
    """Two squares, which rise and sink. Each has a clip of its own, as Blender exports them."""
    clips = [animation(name, node, "translation", 2) for name, node in zip(names, nodes, strict=True)]
    clips[1]["samplers"][0]["input"] = 1
    tree = {"nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}], "scenes": [{"nodes": [0, 1]}]}
    return square(more=[*times, np.array([[0, 0, 0], [0, 2, 0], [0, 0, 0]], "f4")], animations=clips, **tree)


def heights_of_wings(creature):
    """The height of each wing above its lowest point, in each frame, (2, F) spans."""
    poses = frames_of(creature)
    heights = poses[[poses[:, 0, 0].argmax(), poses[:, 0, 0].argmin()], :, 1]
    return heights - heights.min(axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("names", "clips", "strokes"),
    [
        (("LeftWingAction", "RightWingAction"), {}, (0.5, 0.5)),
        (("PlaneAction", "Plane.001Action"), {}, (0.5, 0.5)),
        (("Flap_L", "Flap_R"), {}, (0.5, 0.5)),
        (("Flap", "TailAction.001"), {}, (0.5, 0.5)),
        (("One", "Two"), {}, (0.5, 0.5)),
        (("Fly", "Death"), {}, (0.5, 0)),
        (("Fly", "Death"), {"fly": ["Fly", "death"]}, (0.5, 0.5)),
        (("Flap_L", "Flap_R"), {"fly": "Flap_R"}, (0, 0.5)),
    ],
)
def test_clips_for_separate_parts_play_together(load, names, clips, strokes):
    assert heights_of_wings(load(winged(names), clips=clips)).max(axis=1) == pytest.approx(strokes, abs=1e-3)


def test_a_short_clip_loops_while_a_long_one_plays(load):
    slow, fast = heights_of_wings(load(winged(("Flap_L", "Flap_R"), (TIMES, TIMES / 2))))
    assert (slow[::15], fast[::15]) == (pytest.approx([0, 0.25, 0.5, 0.25]), pytest.approx([0.5, 0, 0.5, 0]))


def test_two_listed_clips_cannot_move_the_same_part(load):
    with pytest.raises(Flock3DError, match=r'"Two" in clips.fly moves a part'):
        load(winged(("One", "Two"), nodes=(0, 0)), clips={"fly": ["One", "Two"]})


@pytest.mark.parametrize(
    ("typed", "clips"), [('["Wing L", "Wing R"]', ("Wing L", "Wing R")), ("[L,R]", ("L", "R")), ("Take 1", "Take 1")]
)
def test_a_list_of_clips_is_set_and_saved(tmp_path, typed, clips):
    save_scene(load_scene("boids", dict([parse_setting(f"flock.model.clips.fly={typed}")])), tmp_path / "a.toml")
    assert load_scene(tmp_path / "a.toml").flock.model.clips.fly == clips
    with pytest.raises(Flock3DError, match=r"clips.fly = \[1\] is not allowed: use text in quotes, or a list"):
        load_scene("boids", {"flock.model.clips.fly": [1]})


def test_a_clip_plays_at_about_its_own_speed_with_each_birds_own_phase_and_faster_with_effort(load):
    clip = load(morphing()).clips[Gait.FLY]
    sim = start({"flock.count": 200})
    before, after = fly(sim, 1).birds, fly(sim, 0.2).birds
    phases = clip.phases(after.wing_phases, clip_traits(after), 0.8, 0)
    rates = (phases - clip.phases(before.wing_phases, clip_traits(before), 0.8, 0)) % 1 / 0.2
    assert rates.mean() == pytest.approx(1 / 2, rel=0.1)
    assert np.histogram(phases, 4, (0, 1))[0].min() > 30
    assert np.corrcoef(rates, after.efforts)[0, 1] > 0.5


@pytest.mark.parametrize(
    ("settings", "swing"),
    [
        ({}, (0, 0, 0)),
        ({"motion": "none"}, (0, 0, 0)),
        ({"motion": "flap"}, (0.09, 0.53, 0)),
        ({"motion": "swim"}, (0.21, 0, 0)),
    ],
)
def test_a_model_with_no_clips_flaps_or_swims_only_if_it_is_asked_to(load, settings, swing):
    assert np.ptp(frames_of(load(square(), **settings))[0], axis=0) == pytest.approx(swing, abs=0.02)


def test_a_swimmers_tail_swings_most_at_every_level_of_detail(load):
    fish = load(trimesh.creation.icosphere(4).apply_scale((1, 2, 9)).export(file_type="stl"), "a.stl", motion="swim")
    for level in range(3):
        poses = frames_of(fish, level=level)
        swings, along = np.ptp(poses[..., 0], axis=1), poses[:, 0, 2]
        assert swings[along.argmin()] > 4 * swings[along.argmax()]


def test_the_coarse_levels_of_a_heavy_model_play_its_clip_too(load):
    ball = trimesh.creation.icosphere(4)
    points, faces = np.array(ball.vertices, "f4"), np.array(ball.faces, np.uint16).reshape(-1, 1)
    more = [TIMES, np.array([[0], [1], [0]], "f4"), points * np.float32([0, 1, 0]), faces]
    tree = json.loads(square({"POSITION": points}, more=more, animations=[animation("Fly", 0, "weights", 1)]))
    tree["meshes"][0]["primitives"][0] |= {"targets": [{"POSITION": 2}], "indices": 3}
    creature = load(json.dumps(tree))
    for level in range(3):
        heights = np.ptp(frames_of(creature, level=level)[..., 1], axis=0)
        assert heights.max() / heights.min() == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (morphing(keys=(0, np.nan, 0)), "not a finite number"),
        (morphing(keys=(0, 1)), "damaged"),
        (square(nodes=[{"mesh": 0, "children": [1]}, {"children": [2]}, {"children": [1]}]), "within itself"),
        (square(nodes=[{"mesh": 0, "children": [0]}]), "within itself"),
    ],
    ids=["nan", "too few keys", "a ring of nodes", "a node in itself"],
)
def test_a_damaged_animation_or_skeleton_is_refused_with_the_cause(load, text, cause):
    with pytest.raises(Flock3DError, match=cause):
        load(text)
