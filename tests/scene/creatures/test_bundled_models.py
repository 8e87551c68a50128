from itertools import chain
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from flock3d.geometry.mesh import area_normals
from flock3d.geometry.models.reading import read_model
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import Gait
from flock3d.scene.settings.model import Model
from flock3d.scene.world.perches import STANDING_HEIGHT
from scripts.models import tower
from scripts.models.__main__ import FOLDER, generate_files
from scripts.models.birds import painting
from scripts.models.birds.bare_parts import GRIP_RADIUS
from scripts.models.birds.species import SPECIES


def frames_of(name, gait):
    """The frames of one clip at the finest level of detail, (V, F, 3)."""
    creature = load_model(Model(path=name), is_hero=True)
    clip = creature.clips[gait]
    return creature.levels[0][0].poses[:, clip.first : clip.first + clip.count]


@pytest.mark.parametrize("name", SPECIES)
def test_a_bundled_bird_is_textured_spans_one_and_keeps_its_feet_on_the_perch_with_folded_wings(name):
    (near,), (middle,), (far,) = load_model(Model(path=name)).levels
    (hero,), *_ = load_model(Model(path=name), is_hero=True).levels
    assert len(hero.faces) > 3 * len(near.faces) > 30 * len(middle.faces) > len(far.faces)
    assert (near.two_sided, middle.two_sided, far.two_sided) == (False, False, True), "the farthest is only sheets"
    assert len(np.unique(near.texture.reshape(-1, 4)[::50], axis=0)) > 300
    assert np.ptp(frames_of(name, Gait.FLY)[..., 0]) == pytest.approx(1, abs=0.03)
    sitting = np.hstack([frames_of(name, Gait.PERCH), frames_of(name, Gait.CROUCH)])
    assert np.median(np.ptp(sitting[..., 0], axis=0)) < 0.25
    soles = np.where(np.abs(sitting[..., 2]) < 0.01, sitting[..., 1], 0).min(axis=0)
    assert soles == pytest.approx(-STANDING_HEIGHT, abs=0.012)


def test_a_perched_starling_has_a_wild_ones_proportions_and_its_toes_wrap_a_twig():
    sitting = frames_of("starling", Gait.PERCH)[:, 0]
    centimetres = 39  # its wingspan
    bill, tail = sitting[sitting[:, 2].argmax()], sitting[sitting[:, 2].argmin()]
    assert 18 < centimetres * np.linalg.norm(bill - tail) < 22
    assert centimetres * np.ptp(sitting[:, 0]) < 6.5, "the wings lie against the body"
    toes = sitting[(sitting[:, 1] < -STANDING_HEIGHT) & (sitting[:, 2] > -0.06)]
    assert toes[:, 2].min() < -0.8 * GRIP_RADIUS < 0.8 * GRIP_RADIUS < toes[:, 2].max()
    from_twigs_axis = np.hypot(toes[:, 1] + STANDING_HEIGHT + GRIP_RADIUS, toes[:, 2])
    assert from_twigs_axis == pytest.approx(GRIP_RADIUS, abs=0.007)


def test_a_starling_is_dark_with_pale_spangles_and_a_yellow_bill():
    (piece,) = load_model(Model(path="starling")).levels[0]
    rng = np.random.default_rng(0)
    areas = np.linalg.norm(area_normals(piece.corners), axis=1)
    faces = rng.choice(len(areas), 100_000, p=areas / areas.sum())
    points, colors = piece.sample(faces, rng.dirichlet((1, 1, 1), len(faces)))
    x, y, z = points.T
    belly = colors[(np.abs(x) < 0.05) & (y < -0.02) & (z > 0) & (z < 0.1), 1]
    assert np.median(belly) < 0.03
    assert 0.02 < np.mean(belly > 0.15) < 0.2
    red, green, blue, _ = colors[z > 0.24].mean(axis=0)
    assert red > green > 2 * blue


def test_a_wing_is_folded_on_its_way_up_and_spread_on_its_way_down():
    spans = np.ptp(frames_of("gull", Gait.FLY)[..., 0], axis=0)
    assert spans[0] < 0.7 * spans[len(spans) // 2]


def test_a_landing_bird_rears_up_fans_its_tail_and_reaches_with_its_feet():
    flying, landing, sitting = (frames_of("crow", gait)[:, 0] for gait in (Gait.GLIDE, Gait.LAND, Gait.PERCH))
    beak, tail, feet = flying[:, 2].argmax(), flying[:, 2] < -0.22, sitting[:, 1] < 0.01 - STANDING_HEIGHT
    assert landing[beak, 1] - landing[tail, 1].mean() > 0.2
    assert np.ptp(landing[tail, 0]) > 1.5 * np.ptp(flying[tail, 0])
    assert landing[feet & ~tail, 2].mean() > 0.06 > -0.06 > flying[feet & ~tail, 2].mean()


def test_a_perched_bird_looks_both_ways_reaches_back_to_preen_and_crouches_lower():
    sitting = frames_of("crow", Gait.PERCH)
    beak = sitting[sitting[:, 0, 2].argmax()]
    assert beak[:, 0].min() < -0.1 < 0.1 < beak[:, 0].max()
    assert beak[:, 2].min() < 0.03
    assert frames_of("crow", Gait.CROUCH)[..., 1].max() < sitting[:, 0, 1].max() - 0.05


def test_the_bundled_models_are_what_the_script_makes(tmp_path, monkeypatch):
    # Textures are slow to paint and to decode, and only the shapes are compared.
    monkeypatch.setattr(painting, "paint", lambda _: Image.new("RGB", (8, 8)))
    monkeypatch.setattr(tower, "TEXTURE_PIXELS", 64)
    for name, data in generate_files().items():
        (tmp_path / Path(name).name).write_bytes(data)
        kept, made = (read_model(path).levels for path in (FOLDER / name, tmp_path / Path(name).name))
        for old, new in zip(chain(*kept), chain(*made), strict=True):
            np.testing.assert_allclose(old.positions, new.positions, atol=1e-4)
    np.testing.assert_allclose(
        frames_of("gull", Gait.LAND), frames_of(str(tmp_path / "gull.glb"), Gait.LAND), atol=1e-4
    )
