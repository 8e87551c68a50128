"""A bird's clips. A turn about x dips the beak, one about y turns it left, and one about z lifts the left wing."""

import numpy as np

from scripts.models.glb import Clip, Move, Pose
from scripts.models.skeleton import on_both_sides
from scripts.models.species import Species

SITTING_PITCH = 30  # degrees
REARED_PITCH = 52
KEYS_A_SECOND = 8  # on the perch, where a head moves in jerks of about one key

# From each second on: the head's turn to the left, its dip and its tilt, and the body's turn, all in degrees.
# Between 9 and 12 s it preens its left wing.
ON_THE_PERCH = np.array(
    [
        *[(0, 0, 0, 0, 0), (0.9, 48, -4, 0, 0), (1.9, 62, 6, 18, 0), (2.5, -12, 0, 0, 0), (3.6, -58, -8, -14, 0)],
        *[(4.4, -34, 0, 0, -18), (5.5, -66, 4, 0, -18), (6.1, 8, 26, 0, -18), (6.9, 22, -12, 22, -18)],
        *[(7.8, 40, 0, 0, -4), (9, 128, 38, 0, -4), (10.4, 142, 26, 0, -4), (11.2, 118, 48, 0, -4), (12, 14, 0, 0, -4)],
        *[(13.2, -44, -6, 0, 12), (14.1, -20, -18, -20, 12), (15.1, 16, 0, 0, 0)],
    ]
)
PREENS, SHAKES, FLICKS, PERCH_TAKES = (9, 12), (12.2, 12.8), (2.6, 4.4, 7.8, 13.2), 16  # s


def clips(bird: Species) -> dict[str, Clip]:
    turns = np.arange(16) / 16
    return {
        "fly": Clip([_flying(bird, share) for share in turns], 0.25, is_wingbeat=True),
        "glide": Clip([_gliding(bird, share) for share in turns], 2.0),
        "dive": Clip([_diving(bird)], 0),
        "land": Clip([_landing(share) for share in turns], 0.25, is_wingbeat=True),
        "perch": Clip([_perched(key / KEYS_A_SECOND) for key in range(PERCH_TAKES * KEYS_A_SECOND)], PERCH_TAKES),
        "crouch": Clip([_crouching()], 0),
    }


def _wing(share: float, reach: float = 1.0) -> dict[str, Move]:
    """Highest at a quarter of the beat. It comes down spread, and goes up with the hand folded back and hanging."""
    beat = 2 * np.pi * share
    flex = max(0.25 + 0.75 * np.cos(beat + 0.45), 0) ** 1.4
    arm = (-9 * np.cos(beat), 9 * np.sin(beat) - 10 * flex, 11 + 44 * reach * np.sin(beat))
    hand = (-10 * np.cos(beat), 3 + 52 * flex, -6 - 16 * np.cos(beat + 0.3) - 30 * flex)
    return {"left arm": Move(arm, scale=(1 - 0.28 * flex, 1, 1)), "left hand": Move(hand)}


def _tucked(bird: Species, rise: float = 0.0) -> dict[str, Move]:
    """The feet, trailing under the belly."""
    _, y, _, depth = bird.body[9]
    return {"left foot": Move((150, 0, 0), (-0.012, 0.146 + y - 0.95 * depth + rise, -0.075), (0.5, 0.5, 0.7))}


def _flying(bird: Species, share: float) -> Pose:
    """The body bobs against the wings, and the head stays still."""
    bob = -0.009 * np.sin(2 * np.pi * share)
    spine = {
        "body": Move(shift=(0, bob, 0)),
        "head": Move(shift=(0, -0.7 * bob, 0)),
        "tail": Move((4 * np.cos(2 * np.pi * share), 0, 0)),
    }
    return Pose(on_both_sides(spine | _wing(share) | _tucked(bird, bob)))


def _gliding(bird: Species, share: float) -> Pose:
    """It trims its wings and twists its tail."""
    sway = np.sin(2 * np.pi * share)
    wing = {"left arm": Move((0, -4, 8 + 1.5 * sway)), "left hand": Move((0, 13, -10 + 2 * np.sin(4 * np.pi * share)))}
    return Pose(on_both_sides(wing | _tucked(bird) | {"tail": Move((0, 0, 7 * sway))}))


def _diving(bird: Species) -> Pose:
    wing = {"left arm": Move((0, -12, 5), scale=(0.6, 1, 1)), "left hand": Move((0, 66, -14))}
    return Pose(on_both_sides(wing | _tucked(bird)))


def _landing(share: float) -> Pose:
    """It rears up with its eyes on the perch, brakes with its tail, and reaches forward."""
    spine = {
        "body": Move((-REARED_PITCH, 0, 0), (0, 0.012, -0.012)),
        "neck": Move((0.55 * REARED_PITCH, 0, 0)),
        "head": Move((0.6 * REARED_PITCH, 0, 0)),
        "tail": Move((12, 0, 0)),
        "left foot": Move((-28, 0, 0), (0.004, 0.022, 0.085), (1.25, 1, 1.1)),
    }
    return Pose(on_both_sides(spine | _wing(share, 1.15)), {"fanned": 1})


def _perched(time: float) -> Pose:
    row = ON_THE_PERCH[np.searchsorted(ON_THE_PERCH[:, 0], time, side="right") - 1]
    _, turn, dip, tilt, body = row
    jiggle = (-1) ** round(time * KEYS_A_SECOND)
    preens, shakes = (start <= time < end for start, end in (PREENS, SHAKES))
    flicks = any(0 <= time - start < 0.2 for start in FLICKS)
    breath = 1 + 0.012 * np.sin(2 * np.pi * time) + 0.07 * shakes
    moves = {
        "body": Move((-SITTING_PITCH + 5 * flicks, body, 7 * shakes * jiggle), scale=(breath, breath, 1)),
        # The neck first undoes the body's pitch, so that the head turns level.
        "neck": Move((SITTING_PITCH + 0.3 * dip, 0.45 * turn, 0), (0, 0.004, 0.006)),
        "head": Move((0.7 * dip + 6 * preens * jiggle, 0.55 * turn + 4 * preens * jiggle, tilt), (0, 0.018, -0.006)),
        "tail": Move((6 + 24 * flicks, -0.08 * turn + 14 * shakes * jiggle, 0)),
        "left arm": Move((0, -7 * preens, 9 * preens)),
        "left foot": Move((0, body, 0)),
        "right foot": Move((0, body, 0)),
    }
    return Pose(moves, {"folded": 1, "fanned": 0.25 * (flicks or shakes)})


def _crouching() -> Pose:
    moves = {
        "body": Move((-4, 0, 0), (0, -0.042, 0.012)),
        "neck": Move((-6, 0, 0)),
        "tail": Move((12, 0, 0)),
        "left arm": Move((0, -8, 14)),
    }
    return Pose(on_both_sides(moves), {"folded": 0.94})
