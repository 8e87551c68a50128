from itertools import groupby

import numpy as np
import pytest
from scipy.spatial import KDTree

from flock3d import Flock3DError
from tests.helpers import bits, corrections, fly, frames, norm, spacing, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

EIGHT = [[0, 13, 0], [10, 16, 10], [20, 13, 0], [10, 10, -10], [0, 13, 0], [-10, 16, 10], [-20, 13, 0], [-10, 10, -10]]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90">{}</svg>'


def line_of(sim):
    return sim.frame.world.curve_of(sim.frame.groups[0][1])


def from_file(name, text, **more):
    with open(name, "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write(text)
    return start({"flock.count": 5, "curve": {"weight": 1, "file": name, **more}})


@pytest.mark.parametrize(("radius", "flight"), [(1.5, "kinematic"), (4, "kinematic"), (3, "aerodynamic")])
def test_the_flock_becomes_a_ribbon_of_the_radius_that_flows_onward_and_keeps_its_spacing(radius, flight):
    curve = {"weight": 1, "points": EIGHT, "closed": True, "radius": radius}
    sim = start({"curve": curve, "flock.flight": flight, "world.size": [70, 30, 60]})
    birds, line = fly(sim, 20).birds, line_of(sim)
    finder = KDTree(line.points)
    gaps, nearest = finder.query(birds.positions)
    assert 0.5 * radius < np.percentile(gaps, 90) < 1.2 * radius
    assert len(set(nearest * 20 // len(line.points))) >= 14
    assert np.median(np.sum(birds.headings * line.samples["way"].T[nearest], axis=1)) > 0.9
    assert spacing(sim.frame) > 0.7
    gaps = [finder.query(frame.birds.positions)[0] for frame in frames(sim, 4, every=6)]
    assert np.median(abs(np.diff(gaps, axis=0))) * 10 < 0.25, "m/s at which they weave in and out"
    assert corrections(sim) == 0


@pytest.mark.parametrize("flat", [False, True])
def test_an_open_curve_is_flown_from_its_start_to_its_end_and_again(flat):
    sim = start(
        {
            "flock.count": 1,
            "world.flat": flat,
            "curve": {"weight": 1, "points": [[-18, 8, 0], [0, 18, 9], [18, 8, 0]], "radius": 1},
        }
    )
    path = np.array([frame.birds.positions[0] for frame in frames(sim, 25, every=5)])
    visits = [
        point
        for near in path
        for point, at in enumerate(sim.scene.curve.points)
        if norm((near - at) * (1, not flat, 1)) < 3
    ]
    assert "01201" in "".join(str(point) for point, _ in groupby(visits))


def test_two_points_are_flown_to_and_fro_even_if_closed_and_a_curve_past_the_walls_is_told_of(caplog):
    sim = start({"flock.count": 1, "curve": {"weight": 1, "closed": True, "points": [[-20, 12, 0], [20, 12, 0]]}})
    assert np.ptp([frame.birds.positions[0, 0] for frame in frames(sim, 12, every=5)]) > 36
    assert not caplog.text
    sim.set("curve.points.1", [90, 12, 0])
    assert "leaves the box" in caplog.text


@pytest.mark.parametrize(
    "other",
    [
        '<rect width="90" height="90" fill="white"/>',
        '<mask id="m"><rect width="90" height="90" stroke="red"/></mask>',
        '<symbol id="s"><rect width="90" height="90" stroke="red"/></symbol>',
        '<g visibility="hidden"><rect width="90" height="90" stroke="red"/></g>',
    ],
)
def test_the_path_that_was_drawn_is_followed_and_a_skewed_ellipse_stays_whole(other):
    drawn = '<ellipse transform="skewX(45)" cx="9" cy="9" rx="3" ry="4" stroke="black"/>'
    x, y, _ = (
        line_of(from_file("a.svg", SVG.format(other + drawn).replace("viewBox", 'width="1em" viewBox'), size=10)).points
        - (0, 14, 0)
    ).T
    assert np.hypot((x + y) / 3, y / 4) == pytest.approx(1, abs=0.01)


def test_a_weight_of_nothing_leaves_the_flight_as_it_was():
    directed = {"curve.points": EIGHT, "formation.text": "A"}
    assert bits(fly(start(directed), 1)) == bits(fly(start(), 1))


def test_an_svg_stands_the_right_way_up_with_its_transforms_and_closes_itself():
    path = '<g transform="translate(9 9) scale(2 1)"><path d="M0 40 h20 L0 0 z"/></g><circle r="1"/>'
    line = line_of(from_file("a.svg", SVG.format(path), size=20, center=[1, 12, 3]))
    assert line.is_closed
    assert line.length == pytest.approx(40 + 20 * 2**0.5, rel=0.01)
    assert KDTree(line.points).query([[-9, 2, 3], [11, 2, 3], [-9, 22, 3]])[0].max() < 0.1


@pytest.mark.parametrize(
    "edges", ["l 1 2\nl 2 3\nl 3 4", "l 3 4\nl 2 1\nl 3 2", "l 1 2 3 4 # one", "l -4/1 -3/1 -2/1 -1/1"]
)
def test_an_obj_line_keeps_its_place_however_its_edges_are_listed(edges):
    points = [(-10, 5, 0), (0, 9, 4), (9, 9, 0), (12, 15, -3)]
    line = line_of(from_file("a.obj", "o Curve\n" + "".join(f"v {x} {y} {z}\n" for x, y, z in points) + edges))
    gaps, nearest = KDTree(line.points).query(points)
    assert (gaps.max() < 0.02, line.is_closed, len(set(np.sign(np.diff(nearest))))) == (True, False, 1)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.svg", "junk", "damaged"),
        ("a.svg", SVG.format("<text>A</text>"), "no line"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "no line"),
        ("a.obj", "v 0 0 0\nl 1 2", "damaged"),
        ("a.obj", "v 0 0 0\nv nan 1 1\nl 1 2", "must be numbers"),
        ("a.dxf", "", ".svg or .obj"),
    ],
)
def test_a_file_with_no_usable_curve_is_refused(name, text, cause):
    with pytest.raises(Flock3DError, match=cause):
        from_file(name, text)
