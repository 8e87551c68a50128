"""A bird's parts, put together at four levels of detail."""

from dataclasses import replace

import numpy as np

from scripts.models.birds import atlas, bare_parts, painting
from scripts.models.birds.anatomy import BILL_BASE, EYES, MIDDLE, RUMP_END, SIDES, STATIONS, UPPER, VENT, Species
from scripts.models.birds.body import body_part, perched_loft
from scripts.models.birds.clips import bird_clips, perched_pose
from scripts.models.birds.contour_feathers import tufts, wisps
from scripts.models.birds.skeleton import mirror_part, skeleton, unskin
from scripts.models.birds.tail import feathered_tail, tail_part
from scripts.models.birds.vanes import THICKNESS, sheet_vane
from scripts.models.birds.wings import feathered_wing, wing_part
from scripts.models.model import Model, Part

JPEG_OPTIONS = {"quality": 90, "subsampling": 0}


def bird_model(bird: Species) -> Model:
    bones = skeleton(bird)

    def bound(part: Part) -> Part:
        """Its perched shape is modelled as it is seen, but a morph target comes before the skinning."""
        perched = unskin(part.morphs["perched"], part, bones, perched_pose(0))
        return replace(part, morphs={**part.morphs, "perched": perched})

    modelled = (_near_lod(bird, is_fine=True), _near_lod(bird, is_fine=False), _middle_lod(bird), _far_lod(bird))
    levels = [list(map(bound, parts)) for parts in modelled]
    clips = bird_clips(bird)
    return Model(levels, painting.paint(bird), bones, clips, texture_format="jpeg", texture_options=JPEG_OPTIONS)


def _near_lod(bird: Species, is_fine: bool) -> list[Part]:
    """Every flight feather is its own blade."""
    left = [*feathered_wing(bird, is_fine), *feathered_tail(bird, is_fine), *bare_parts.leg(bird, is_fine)]
    left.append(bare_parts.eye(bird, is_fine))
    bill = [bare_parts.mandible(bird, side, is_fine) for side in SIDES]
    rings, sides = (26, 20) if is_fine else (len(STATIONS), 12)
    body = body_part(bird, np.linspace(BILL_BASE, RUMP_END, rings), sides)
    loose_feathers = [tufts(bird), wisps(bird)] if is_fine else []
    return [body, *loose_feathers, *bill, *left, *map(mirror_part, left)]


def _middle_lod(bird: Species) -> list[Part]:
    """Each wing and each half of the tail is one sheet, and the body's first ring is the tip of the bill."""
    sides = 5
    rings = np.array(bird.body) * (1, 1, 1.12, 1.12)  # a pentagon is smaller than its circle
    rings[BILL_BASE, 2:] = 1e-3
    body = body_part(replace(bird, body=tuple(map(tuple, rings))), np.array([0, EYES, MIDDLE, VENT, RUMP_END]), sides)
    for points in (body.positions, body.morphs["perched"]):
        points[: sides + 1, 2] += bird.bill.length

    edges = np.array([0, 2])  # chords
    left = []
    for side in SIDES:
        heights = np.array(-THICKNESS * side)
        wing = sheet_vane(bird.wing, np.array(_joint_spans(bird)), edges, atlas.WINGS[side], side, heights)
        tail = sheet_vane(bird.tail, np.array([0, 1]), edges, atlas.TAILS[side], side, heights)
        left += [wing_part(bird, wing), tail_part(bird, tail)]
    return [body, *left, *map(mirror_part, left)]


def _joint_spans(bird: Species) -> tuple[float, ...]:
    """Those of a wing's sheet: at the shoulder, the wrist, the middle of the hand, and the tip."""
    step = 1 / (len(bird.wing.front) - 1)
    return 0, 2 * step, 1 - step, 1


def _far_lod(bird: Species) -> list[Part]:
    """Six two-sided triangles: two for each wing, and a crossed pair for the body."""
    shoulder, wrist, _, tip = _joint_spans(bird)
    spans = np.array([(shoulder, shoulder), (wrist, tip)])
    wing = wing_part(bird, sheet_vane(bird.wing, spans, np.array([0, 2]), atlas.WINGS[UPPER], UPPER, np.zeros(1)))
    bill_z = bird.body[BILL_BASE][0] + bird.bill.length
    height = 1.3 * bird.body[MIDDLE][3]
    tail_x, tail_z = bird.tail.tips[-1]
    horizontal = [(0, 0, bill_z), (-tail_x, 0, tail_z), (tail_x, 0, tail_z)]
    # It must be no taller than the finer levels, or a roll would not darken it as much as it does them.
    vertical = [(0, height / 2, bill_z), (0, -height, 0), (0, 0, tail_z)]
    loft = perched_loft(bird)
    head, rump = loft.centers[BILL_BASE], loft.centers[RUMP_END]
    belly = loft.centers[MIDDLE] - 1.4 * loft.dorsals[MIDDLE]
    crown, width = loft.centers[EYES] + 1.6 * loft.dorsals[EYES], np.array([tail_x, 0, 0])
    perched = np.array([head, rump - width, rump + width, crown, belly, 1.2 * rump])
    back, underside = (0.6, 0.5), (0.6, 0.1)
    uvs = atlas.BODY.to_atlas(np.array([back, back, back, back, underside, back]))
    body = Part(np.array(horizontal + vertical), uvs, np.arange(6).reshape(2, 3), {"body": 1}, {"perched": perched})
    return [body, wing, mirror_part(wing)]
