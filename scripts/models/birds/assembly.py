"""A bird's parts, put together at three levels of detail."""

from dataclasses import replace

import numpy as np

from scripts.models.birds import atlas, bare_parts, painting
from scripts.models.birds.anatomy import BILL_BASE, EYES, MIDDLE, RUMP_END, SIDES, UPPER, VENT, Species
from scripts.models.birds.body import body_part, perched_loft
from scripts.models.birds.clips import bird_clips, perched_pose
from scripts.models.birds.contour_feathers import tufts
from scripts.models.birds.skeleton import mirror_part, skeleton, unskin
from scripts.models.birds.tail import feathered_tail, tail_part
from scripts.models.birds.vanes import THICKNESS, Vane, sheet_vane
from scripts.models.birds.wings import feathered_wing, wing_part
from scripts.models.model import Model, Part

JPEG_OPTIONS = {"quality": 90, "subsampling": 0}


def bird_model(bird: Species) -> Model:
    bones = skeleton(bird)

    def bound(part: Part) -> Part:
        """Its perched shape is modelled as it is seen, but a morph target comes before the skinning."""
        perched = unskin(part.morphs["perched"], part, bones, perched_pose(0))
        return replace(part, morphs={**part.morphs, "perched": perched})

    levels = [list(map(bound, parts)) for parts in (_near_lod(bird), _middle_lod(bird), _far_lod(bird))]
    clips = bird_clips(bird)
    return Model(levels, painting.paint(bird), bones, clips, texture_format="jpeg", texture_options=JPEG_OPTIONS)


def _near_lod(bird: Species) -> list[Part]:
    left = [*feathered_wing(bird), *feathered_tail(bird), *bare_parts.leg(bird), bare_parts.eye(bird)]
    bill = [bare_parts.mandible(bird, side) for side in SIDES]
    body = body_part(bird, np.linspace(BILL_BASE, RUMP_END, 26), 20)
    return [body, tufts(bird), *bill, *left, *map(mirror_part, left)]


def _middle_lod(bird: Species) -> list[Part]:
    """Each wing and each half of the tail is one sheet, and the body's first ring is the tip of the bill."""
    sides = 5
    rings = np.array(bird.body) * (1, 1, 1.12, 1.12)  # a pentagon is smaller than its circle
    rings[BILL_BASE, 2:] = 1e-3
    body = body_part(replace(bird, body=tuple(map(tuple, rings))), np.array([0, EYES, MIDDLE, VENT, RUMP_END]), sides)
    for points in (body.positions, body.morphs["perched"]):
        points[: sides + 1, 2] += bird.bill.length

    def sheet(name: str, spans: tuple[float, ...], side: int) -> Vane:
        fan, regions = (bird.wing, atlas.WINGS) if name == "wing" else (bird.tail, atlas.TAILS)
        return sheet_vane(fan, np.array(spans), np.array([0, 2]), regions[side], side, np.array(-THICKNESS * side))

    left = [wing_part(bird, sheet("wing", _joint_spans(bird), side)) for side in SIDES]
    left += [tail_part(bird, sheet("tail", (0, 1), side)) for side in SIDES]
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
    head, rump, belly = (
        loft.centers[BILL_BASE],
        loft.centers[RUMP_END],
        loft.centers[MIDDLE] - 1.4 * loft.dorsals[MIDDLE],
    )
    crown, width = loft.centers[EYES] + 1.6 * loft.dorsals[EYES], np.array([tail_x, 0, 0])
    perched = np.array([head, rump - width, rump + width, crown, belly, 1.2 * rump])
    back, underside = (0.6, 0.5), (0.6, 0.1)
    uvs = atlas.BODY.to_atlas(np.array([back, back, back, back, underside, back]))
    body = Part(np.array(horizontal + vertical), uvs, np.arange(6).reshape(2, 3), {"body": 1}, {"perched": perched})
    return [body, wing, mirror_part(wing)]
