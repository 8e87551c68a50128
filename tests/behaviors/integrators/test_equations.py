"""The equations of docs/flight.md, written again from that page for one bird, in double precision."""

import numpy as np
import pytest
from scipy import stats

from flock3d import behavior
from tests.helpers import BARE, MIDAIR, NO_RULES, fly, remembered, start

G, DT, Y = 9.81, 1 / 60, np.array([0.0, 1.0, 0.0])
A, OMEGA, MIN_SPEED, MAX_SPEED, WINGSPAN = 36, np.radians(300), 4, 13, 0.8
length = np.linalg.norm


def unit(a):
    return a / length(a)


def across(a, h):
    return a - (a @ h) * h


def smooth(a, b, z):
    t = np.clip((z - a) / (b - a), 0, 1)
    return t * t * (3 - 2 * t)


def turn(a, s, h):
    speed = np.clip(s + (a @ h) * DT, MIN_SPEED, MAX_SPEED)
    n = across(a, h)
    t = n * min(DT / (speed + 1e-6), np.tan(min(OMEGA * DT, 1.2)) / (length(n) + 1e-4 * A))
    return speed, t, unit(h + t)


def kinematic(force, v, h, u):
    c = np.clip(u[1] / np.sqrt(1.00001 - h[1] ** 2), 0, 1)
    s, t, h = turn(force - G * (0.5 * h[1] * h + 0.15 * (1 - c) * across(Y, h)), length(v), h)
    w = np.cross(u, h)
    lift = np.array([t[0] * s / DT, G, t[2] * s / DT])
    return s * h, h, unit(np.cross(h, w) + (1 - np.exp(-7 * DT)) * (unit(lift) @ w) * w)


def aerodynamic(force, v, h, u):
    wind = np.array([2, 0, -1])
    s = max((v - wind) @ h, 0)
    left = unit(np.cross(Y, h))
    k, w = np.cross(h, left), np.cross(u, h)
    p = 1.225 * 0.024 / (2 * 0.08)
    q = p * s * s
    back = G * k + (force @ left) * left
    max_roll = np.radians(100) * DT
    roll = np.clip((1 - np.exp(-3 * DT)) * np.arctan2(back @ w, back @ u), -max_roll, max_roll)
    r = u * np.cos(roll) + w * np.sin(roll)
    wanted = G * k[1] + force @ k
    lift = np.clip(wanted, -0.8 * q, 1.6 * q)
    side = 0.9 * (force @ left - lift * (r @ left))
    drag = 0.045 * q + lift**2 / (5.4 * np.pi * q)
    safe = 1.15 * np.sqrt(max(wanted, G) / (1.6 * p))
    thrust = np.clip(drag + max(force @ h, G * h[1] + 4 * (safe - s)), -0.6 * q, 100 / max(s, 1))
    s, _, h = turn(lift * r + side * left + (thrust - drag) * h - G * Y, s, h)
    return s * h + wind, h, unit(across(r, h))


def self_propelled(force, v, h, u):
    """For a lone bird with no noise, whose mean heading is its own."""
    h = turn(force, length(v), h)[2]
    return 8 * h, h, np.cross(h, unit(np.cross(Y, h)))


@pytest.mark.parametrize(
    ("equations", "changes"),
    [
        (kinematic, {}),
        (aerodynamic, {"flock.flight": "aerodynamic", "aerodynamics": {"wind": [2, 0, -1], "max_roll_rate": 100}}),
        (self_propelled, {"flock.rules": "vicsek", "vicsek.noise": 0, "alignment.radius": 0}),
    ],
)
def test_an_integrator_follows_its_equations(equations, changes):
    @behavior(state={"push": (0, 0, 0)}, replaces=("cruise", "pitch_limit"))
    def pushed(bird):
        return bird.push

    rng = np.random.default_rng(0)
    settings = BARE | {"flock.realism": 1, "behaviors.pushed": {}} | changes
    sim = start(settings, positions=MIDAIR + rng.normal(0, 9, (30, 3)))
    forces = rng.uniform(-20, 20, (30, 3))
    sim.set_state(push=forces)
    for _ in range(4):
        old = fly(sim, 0.25).birds
        new = fly(sim, DT).birds
        expected = np.array(list(map(equations, forces, old.velocities, old.headings, old.ups)))
        assert np.stack([new.velocities, new.headings, new.ups], axis=1) == pytest.approx(expected, abs=2e-4)
        assert new.positions == pytest.approx(old.positions + DT * expected[:, 0], abs=2e-4)


def wall_force(x, v, h, u, size):
    low, high = size * [-0.5, 0, -0.5], size * [0.5, 1, 0.5]
    s = length(v)
    b = np.minimum(5 * WINGSPAN, size / 5)
    fast = min(1.3 * s, MAX_SPEED)
    radius = fast * max(fast / A, 1 / OMEGA)
    ahead = x + (1.3 * radius / 0.22 + s * DT) * h
    if not np.any([x < low + b, x > high - b, ahead < low + b / 5, ahead > high - b / 5]):
        return np.zeros(3)
    push = np.clip(1 - (x + 0.1 * v - low) / b, 0, 1) ** 2 - np.clip(1 - (high - x - 0.1 * v) / b, 0, 1) ** 2
    lo, hi = np.maximum(x + v * DT - low - b / 5, 0.02), np.maximum(high - x - v * DT - b / 5, 0.02)
    e = unit(across(((low + high) / 2 - x) * [1, 0.1, 1], h))
    turns = []
    for theta in np.radians(range(0, 360, 30)):
        d = e * np.cos(theta) + np.cross(h, e) * np.sin(theta)
        front, back, z = np.where(h < 0, (lo, hi, -d), (hi, lo, d))
        curvature = np.max([(np.hypot(h, z) + z) / front, -2 * z / back])
        turns.append((curvature * (1 - 0.1 * (d[0] * u[0] + d[2] * u[2]) - 0.02 * np.cos(theta)), curvature, d))
    _, curvature, d = min(turns, key=lambda each: each[0])
    brake = 0.5 * smooth(0.7, 1.2, radius * curvature) * (s > 1.01 * MIN_SPEED)
    return A * (1.5 * across(push, h) + smooth(0.22, 0.75, radius * curvature) * (d - brake * h))


def test_the_walls_follow_their_equations():
    size = np.array([40.0, 18, 30])
    sim = start(NO_RULES | {"world.size": size, "start.size": size, "flock.count": 90, "flock.model.size": WINGSPAN})
    forces = []
    for id in range(90):
        sim.set("look.selected", id)
        birds = sim.frame.birds
        asked = next(each.asked for each in fly(sim, DT).steering.contributions if each.name == "avoid walls")
        forces.append(wall_force(birds.positions[id], birds.velocities[id], birds.headings[id], birds.ups[id], size))
        assert asked == pytest.approx(forces[-1], abs=0.02)
    assert 20 < np.count_nonzero(length(forces, axis=1)) < 90


def test_wander_follows_its_equations():
    sim = start(BARE | {"flock.noise": 2, "look.selected": 0, "flock.count": 2000})
    sim.step(30)
    before = remembered(sim, "wander_noise")
    (wander,) = (each.asked for each in fly(sim, DT).steering.contributions if each.name == "wander")
    assert wander == pytest.approx(2 * before[:, 0] * [3, 1.8, 3], rel=1e-5)
    e = np.exp(-DT / 0.6)
    draws = (remembered(sim, "wander_noise") - e * before) / np.sqrt(12 * (1 - e * e)) + 0.5
    assert stats.kstest(draws.ravel(), "uniform").pvalue > 0.001
    assert (draws.min(), draws.max()) == pytest.approx((0, 1), abs=0.002)
