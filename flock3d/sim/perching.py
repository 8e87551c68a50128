"""Stop mode: who claims which perch, who has arrived, and who leaves.

A bird's timer counts down to: when flying, the moment it may land again; when landing, the moment it gives up;
when perched, the end of its shortest rest. A predator's counts down to the moment it may raid a tree again.
"""

import math

import numpy as np
from scipy.spatial import KDTree

from flock3d.geometry.vectors import Indices, Mask, Vectors, dot, length, offsets_to_segments, unit
from flock3d.sim.behaviors.chase import RAID_LASTS, STAYS_AWAY
from flock3d.sim.behaviors.scare import offsets_from_scare
from flock3d.sim.flyers import NONE, Flyers, Limits, State
from flock3d.sim.run_state import RunState
from flock3d.world.perches import Perches

FLIES_FOR = (4.0, 9.0)  # s, between taking off and landing again
GIVES_UP_AFTER = 8.0  # s more than the approach should take
ALL_LEAVE_WITHIN = 1.5  # s of stop mode ending
FLUSH_SHARE = 0.5  # of the flee radius
TOUCHDOWN = 0.03  # wingspans
CLAIMS_AT_ONCE = 256


def advance_perching(run: RunState) -> None:
    birds, settings, limits = run.birds, run.scene.perching, Limits.of_birds(run.scene.flock)
    for flyers in (birds, run.predators):
        flyers.timers[:] = (flyers.timers - run.dt).clip(0)
    run.stop_mode_off_for = 0.0 if settings.stop_mode else run.stop_mode_off_for + run.dt
    if not settings.stop_mode and birds.all_flying:
        return
    _finish_taking_off(birds, limits)
    frightened = _frighten(run)
    take_off(run, _leaving(run, frightened))
    if settings.stop_mode and run.world.page:
        letters = np.flatnonzero(birds.are(State.FLYING) & ~frightened)
        _land(run, letters, letters, limits)
    elif settings.stop_mode:
        _claim_perches(run, birds.are(State.FLYING) & (birds.timers <= 0) & ~frightened, limits)


def take_off(run: RunState, which: Indices) -> None:
    run.birds.states[which] = State.TAKING_OFF
    run.birds.perches[which] = NONE
    run.birds.timers[which] = run.random.uniform(*FLIES_FOR, len(which))


def follow_perches(run: RunState, old: Perches) -> None:
    """After the world has changed: a bird shifts to the nearest perch within a wingspan, or else leaves."""
    birds, seats = run.birds, run.world.perches.positions
    holders = np.flatnonzero(birds.perches != NONE)
    held = old.positions[:, birds.perches[holders]]
    distances, nearest = KDTree(seats.T).query(held.T)
    birds.perches[holders] = nearest

    # Of the birds that come to one perch, the closest keeps it.
    closest_first = np.argsort(distances, kind="stable")
    _, firsts = np.unique(nearest[closest_first], return_index=True)
    stays = np.isin(np.arange(len(holders)), closest_first[firsts])
    stays &= distances < run.scene.flock.model.size
    if run.world.page:
        stays &= nearest == holders  # a letter has only its own home
    take_off(run, holders[~stays])
    sitting = birds.are(State.PERCHED)
    birds.positions[:, sitting] = seats[:, birds.perches[sitting]]


def touch_down(birds: Flyers, before: Vectors, limits: Limits, run: RunState) -> None:
    """The last hop onto the perch replaces this step's move, and is no longer than a step may be."""
    if birds.all_flying:
        return
    landing = np.flatnonzero(birds.are(State.LANDING))
    seats = run.world.perches.positions[:, birds.perches[landing]]
    reach = min(TOUCHDOWN * limits.wingspan, 0.99 * limits.max_speed * run.dt, 0.6 * run.dt)
    slow = birds.glimpse(landing).speeds < max(0.3, limits.max_acceleration * run.dt * 0.25)
    there = (length(seats - before[:, landing]) <= reach) & slow
    arrived = landing[there]
    birds.positions[:, arrived], birds.velocities[:, arrived] = seats[:, there], 0
    birds.states[arrived], birds.timers[arrived] = State.PERCHED, run.scene.perching.min_rest + run.dt


def _finish_taking_off(birds: Flyers, limits: Limits) -> None:
    leavers = birds.glimpse(which := np.flatnonzero(birds.are(State.TAKING_OFF)))
    fast_enough = leavers.speeds >= 0.999999 * max(limits.min_speed, 0.5 * limits.cruise_speed)
    beak_first = dot(leavers.headings, unit(leavers.velocities)) > 0.99999
    birds.states[which[fast_enough & beak_first]] = State.FLYING


def _frighten(run: RunState) -> Mask:
    """Which birds have a predator or a scare too close to sit still. A predator that flushes one has had its turn."""
    birds, predators, radius = run.birds, run.predators, FLUSH_SHARE * run.scene.predators.flee_radius
    frightened = run.world.box.near_any(birds.positions, predators.positions, radius)
    flushed = birds.positions[:, np.flatnonzero(frightened & birds.are(State.PERCHED))]
    predators.timers[run.world.box.near_any(predators.positions, flushed, radius) & (predators.timers <= 0)] = (
        RAID_LASTS + STAYS_AWAY
    )
    if (scare := run.scene.scare).active:
        frightened |= length(offsets_from_scare(scare, birds.positions)) < FLUSH_SHARE * scare.radius
    return frightened


def _leaving(run: RunState, frightened: Mask) -> Indices:
    which, settings = np.flatnonzero(run.birds.perches != NONE), run.scene.perching
    holders = run.birds.glimpse(which)
    out_of_time = holders.timers <= 0
    if settings.stop_mode:
        restless = out_of_time & (run.random.random(len(which)) < -math.expm1(-settings.takeoff_rate * run.dt))
    else:
        restless = holders.trait(2) * ALL_LEAVE_WITHIN < run.stop_mode_off_for
    gives_up = out_of_time | (not settings.stop_mode)
    leaving: Indices = which[frightened[which] | np.where(holders.are(State.PERCHED), restless, gives_up)]
    return leaving


def _claim_perches(run: RunState, seeking: Mask, limits: Limits) -> None:
    """Each seeker near a branch with room claims a random free perch on the nearest such branch."""
    birds, world, radius = run.birds, run.world, run.scene.perching.radius
    free = run.random.permutation(birds.free_perches(len(world.perches)))
    if not len(free):
        return
    free = free[np.argsort(world.perches.branches[free], kind="stable")]
    branches, firsts, room = np.unique(world.perches.branches[free], return_index=True, return_counts=True)
    starts, ends = world.branches.starts[branches].T, world.branches.ends[branches].T

    corners, positions = np.hstack([starts, ends]), birds.positions
    low, high = corners.min(axis=1, keepdims=True) - radius, corners.max(axis=1, keepdims=True) + radius
    seekers = run.random.permutation(np.flatnonzero(seeking & ((positions >= low) & (positions <= high)).all(axis=0)))[
        :CLAIMS_AT_ONCE
    ]
    distances = length(offsets_to_segments(birds.positions[:, seekers], starts, ends))
    in_reach = distances.min(axis=1) <= radius
    seekers, choices = seekers[in_reach], distances[in_reach].argmin(axis=1)

    # Birds that chose one branch queue for its perches; those left over try again at the next step.
    queue = np.argsort(choices, kind="stable")
    seekers, choices = seekers[queue], choices[queue]
    place = np.arange(len(choices)) - np.searchsorted(choices, choices)
    served = place < room[choices]
    _land(run, seekers[served], free[(firsts[choices] + place)[served]], limits)


def _land(run: RunState, seekers: Indices, perches: Indices, limits: Limits) -> None:
    birds = run.birds
    way = length(run.world.perches.positions[:, perches] - birds.positions[:, seekers])
    birds.states[seekers], birds.perches[seekers] = State.LANDING, perches
    birds.timers[seekers] = GIVES_UP_AFTER + 2 * (
        way / limits.cruise_speed + limits.max_speed / limits.max_acceleration
    )
