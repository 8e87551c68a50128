"""A bird's clips. A rotation about x dips the bill, about y turns it left, and about z lifts the left wing."""

import numpy as np

from scripts.models.birds.anatomy import VENT, Species
from scripts.models.birds.skeleton import symmetric
from scripts.models.model import BonePose, Clip, Pose

SITTING_PITCH = 42  # degrees
LANDING_PITCH = 52
PERCH_KEYS_PER_SECOND = 8  # a sitting bird's head moves in jerks of about one key
PERCH_SECONDS = 16
PERCH_STEPS = np.array(
    [
        # from this second on: the head's yaw to the left, its dip and its tilt, and the body's yaw, in degrees;
        # and how alert it is, from -1 when it hunches with its plumage fluffed to 1 when it stands tall and sleek
        (0, 0, 0, 0, 0, 0),
        (0.9, 48, -4, 0, 0, 0.2),
        (1.9, 62, 6, 18, 0, 0.9),
        (2.5, -12, -10, 0, 0, 1),
        (3.6, -58, -8, -14, 0, 0.5),
        (4.4, -34, 0, 0, -18, -0.3),
        (5.5, -66, 4, 0, -18, -0.8),
        (6.1, 8, 30, 0, -18, -1),
        (6.9, 22, -12, 22, -18, -0.5),
        (7.8, 40, 0, 0, -4, 0.1),
        (9, 128, 38, 0, -4, 0.3),
        (10.4, 142, 26, 0, -4, 0.2),
        (11.2, 118, 48, 0, -4, 0.4),
        (12, 14, 0, 0, -4, -0.6),
        (13.2, -44, -6, 0, 12, -0.2),
        (14.1, -20, -32, -20, 12, 0.7),
        (15.1, 16, 0, 0, 0, 0.2),
    ]
)
PREENING = (9, 12)  # s; it preens its left wing
SHAKING = (12.2, 12.8)  # s
TAIL_FLICKS = (2.6, 4.4, 7.8, 13.2)  # s


def bird_clips(bird: Species) -> dict[str, Clip]:
    phases = np.arange(16) / 16
    perch_times = [key / PERCH_KEYS_PER_SECOND for key in range(PERCH_SECONDS * PERCH_KEYS_PER_SECOND)]
    return {
        "fly": Clip([_flying(bird, phase) for phase in phases], 0.25, is_wingbeat=True),
        "glide": Clip([_gliding(bird, phase) for phase in phases], 2.0),
        "dive": Clip([_diving(bird)], 0),
        "land": Clip([_landing(phase) for phase in phases], 0.25, is_wingbeat=True),
        "perch": Clip([perched_pose(time) for time in perch_times], PERCH_SECONDS),
        "crouch": Clip([_crouching()], 0),
    }


def _wingbeat(phase: float, amplitude: float = 1.0) -> dict[str, BonePose]:
    """Highest at a quarter of the beat. It comes down spread, and goes up with the hand folded back and hanging."""
    beat = 2 * np.pi * phase
    flex = max(0.25 + 0.75 * np.cos(beat + 0.45), 0) ** 1.4
    arm = (-9 * np.cos(beat), 9 * np.sin(beat) - 10 * flex, 11 + 44 * amplitude * np.sin(beat))
    hand = (-10 * np.cos(beat), 3 + 52 * flex, -6 - 16 * np.cos(beat + 0.3) - 30 * flex)
    return {"left arm": BonePose(arm, scale=(1 - 0.28 * flex, 1, 1)), "left hand": BonePose(hand)}


def _tucked_feet(bird: Species, rise: float = 0.0) -> dict[str, BonePose]:
    """The feet, trailing under the belly."""
    _, y, _, depth = bird.body[VENT]
    return {"left foot": BonePose((150, 0, 0), (-0.004, 0.146 + y - 1.05 * depth + rise, -0.075), (0.5, 0.5, 0.7))}


def _flying(bird: Species, phase: float) -> Pose:
    """The body bobs against the wings, and the head stays still."""
    bob = -0.009 * np.sin(2 * np.pi * phase)
    spine = {
        "body": BonePose(translation=(0, bob, 0)),
        "head": BonePose(translation=(0, -0.7 * bob, 0)),
        "tail": BonePose((4 * np.cos(2 * np.pi * phase), 0, 0)),
    }
    return Pose(symmetric(spine | _wingbeat(phase) | _tucked_feet(bird, bob)))


def _gliding(bird: Species, phase: float) -> Pose:
    """The bird trims its wings and twists its tail."""
    sway = np.sin(2 * np.pi * phase)
    wing = {
        "left arm": BonePose((0, -4, 8 + 1.5 * sway)),
        "left hand": BonePose((0, 13, -10 + 2 * np.sin(4 * np.pi * phase))),
    }
    return Pose(symmetric(wing | _tucked_feet(bird) | {"tail": BonePose((0, 0, 7 * sway))}))


def _diving(bird: Species) -> Pose:
    wing = {"left arm": BonePose((0, -12, 5), scale=(0.6, 1, 1)), "left hand": BonePose((0, 66, -14))}
    return Pose(symmetric(wing | _tucked_feet(bird)))


def _landing(phase: float) -> Pose:
    """The bird rears up with its eyes on the perch, brakes with its tail, and reaches forward."""
    spine = {
        "body": BonePose((-LANDING_PITCH, 0, 0), (0, 0.012, -0.012)),
        "neck": BonePose((0.55 * LANDING_PITCH, 0, 0)),
        "head": BonePose((0.6 * LANDING_PITCH, 0, 0)),
        "tail": BonePose((12, 0, 0)),
        "left foot": BonePose((-28, 0, 0), (0.004, 0.022, 0.085), (1.25, 1, 1.1)),
    }
    return Pose(symmetric(spine | _wingbeat(phase, 1.15)), {"fanned": 1})


def perched_pose(time: float) -> Pose:
    step = np.searchsorted(PERCH_STEPS[:, 0], time, side="right") - 1
    _, yaw, dip, tilt, body_yaw, alertness = PERCH_STEPS[step]
    pitch = SITTING_PITCH + 16 * alertness
    jitter = (-1) ** round(time * PERCH_KEYS_PER_SECOND)
    # The strength of each action is 0 or 1.
    preen = int(PREENING[0] <= time < PREENING[1])
    shake = int(SHAKING[0] <= time < SHAKING[1])
    flick = int(any(0 <= time - start < 0.2 for start in TAIL_FLICKS))
    breath = 1 + 0.012 * np.sin(2 * np.pi * time) + 0.07 * shake - 0.05 * alertness
    bones = {
        "body": BonePose(
            (5 * flick - pitch, body_yaw, 7 * shake * jitter), (0, 0.012 * min(alertness, 0), 0), (breath, breath, 1)
        ),
        # The neck first undoes the body's pitch, so that the head turns about the vertical.
        "neck": BonePose((pitch + 0.3 * dip, 0.45 * yaw, 0), (0, 0.004, 0.006 + 0.01 * alertness)),
        "head": BonePose((0.7 * dip + 6 * preen * jitter, 0.55 * yaw + 4 * preen * jitter, tilt), (0, 0.04, -0.02)),
        "tail": BonePose((6 + 24 * flick, -0.08 * yaw + 14 * shake * jitter, 0)),
        "left arm": BonePose((0, -16 * preen, 14 * preen)),
        "left foot": BonePose((0, body_yaw, 0)),
        "right foot": BonePose((0, body_yaw, 0)),
    }
    return Pose(bones, {"perched": 1, "fanned": 0.25 * (flick or shake)})


def _crouching() -> Pose:
    bones = {
        "body": BonePose((-4, 0, 0), (0, -0.042, 0.012)),
        "neck": BonePose((SITTING_PITCH - 24, 0, 0), (0, 0.004, 0.006)),
        "head": BonePose((-14, 0, 0), (0, 0.03, -0.01)),
        "tail": BonePose((12, 0, 0)),
        "left arm": BonePose((0, -8, 14)),
    }
    return Pose(symmetric(bones), {"perched": 0.94})
