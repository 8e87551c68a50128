"""The settings of the flock and the predators: their numbers, their limits in flight, and where they start."""

from typing import Any, Literal, Self

from pydantic import model_validator

from flock3d.behaviors.flocking.perception import NOT_VICSEK
from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.registry import user_rule_names
from flock3d.core.declarations import Names, Requirement, Section, Vector, setting
from flock3d.core.setting_types import COORDINATE_RANGE, distance, speed, weighting
from flock3d.scene.settings.model import Model, PredatorModel
from flock3d.scene.settings.user_rules import NamedTables, WithUserRules, user_behaviors
from flock3d.scene.validation import CrossFieldError

MAX_BIRDS = 1_000_000  # of all species together, not counting the predators
ALL = "all"  # in a list of species, stands for every other species
VELOCITY_RANGE = (-10_000, 10_000)  # m/s
FLIGHTS = ("kinematic", "aerodynamic", "newtonian", "overdamped")

NOT_PARTICLE = Requirement("a flock.flight that is not a particle's", lambda _, species: not species.is_particle)
HUNTER = Requirement("a species listed in hunts", lambda _, species: species.hunts)
FALCON = Requirement('a hunter with style = "falcon"', lambda _, species: species.hunts and species.style == "falcon")
NOT_LETTERS = Requirement(
    "an empty text.file", lambda scene, species: not (scene.text.file and species.name == "flock")
)


def _acceleration(default: float) -> Any:
    help = "The most that a bird can accelerate by steering. All its behaviours share this budget."
    return setting(default, help, unit="m/s²", within=(0.01, 1000), slider=(1, 100))


def _turn_rate(default: float) -> Any:
    return setting(default, "The fastest that a flying bird can turn.", unit="°/s", within=(1, 3600), slider=(20, 720))


class Flock(Section):
    count: int = setting(
        400,
        "The number of birds. Changing it during a run keeps the birds that are already there.",
        "flock size",
        within=(0, MAX_BIRDS),
        slider=(0, 100_000),
        logarithmic=True,
        needs=NOT_LETTERS,
    )
    rules: Literal["boids", "zonal", "vicsek"] = setting(
        "boids",
        'The flocking model: "boids" is Reynolds\' three steering rules, "zonal" uses their radii as Couzin\'s zones, '
        'and "vicsek" is Vicsek\'s model within the alignment radius.',
    )
    flight: str = setting(
        "kinematic",
        'The integrator: a "kinematic" bird moves as it is steered, and an "aerodynamic" one by the lift, drag and '
        'weight that [aerodynamics] gives it. "newtonian" and "overdamped" are point particles, which have no budget '
        "and no limit on speed or turning, and are reflected by walls.",
        needs=NOT_VICSEK,
        choices=lambda: (*FLIGHTS, *user_rule_names(Integrator)),
    )
    min_speed: float = speed(4.0, "The lowest speed of a flying bird.", minimum=0)
    max_speed: float = speed(13.0, "The highest speed of a bird.")
    cruise_speed: float = speed(8.0, "The speed that a bird returns to. It is kept between min_speed and max_speed.")
    max_acceleration: float = _acceleration(36.0)
    max_turn_rate: float = _turn_rate(300.0)
    max_pitch: float = setting(
        50.0,
        "The steepest climb or dive, except in an emergency.",
        unit="°",
        within=(5, 90),
        slider=(5, 90),
        needs=NOT_PARTICLE,
    )
    realism: float = setting(
        1.0,
        "Scales gravity, the return to cruise speed, the pitch limit and the loss of height in a bank. "
        "0 suits fish and abstract boids.",
        within=(0, 1),
        slider=(0, 1),
    )
    arbitration: Literal["priority", "sum"] = setting(
        "priority",
        'How behaviours share the acceleration: "priority" serves the most urgent first, and "sum" adds them all.',
        needs=NOT_PARTICLE,
    )
    noise: float = weighting(1.0, "How much each bird wanders on its own.")
    variation: float = setting(
        0.0,
        "The largest fraction by which a bird's size and cruise speed differ from its species'. "
        "Each bird keeps its own for life.",
        within=(0, 0.5),
        slider=(0, 0.5),
    )
    joins: Names = setting(
        (), "The species that this one flocks with, and they with it. From other species it only keeps its distance."
    )
    hunts: Names = setting((), 'The species that this one hunts, and that flee it. "all" means every other species.')
    model: Model = setting(Model(), "What a bird looks like.")

    @model_validator(mode="after")
    def _check_speeds_in_order(self) -> Self:
        if self.min_speed > self.max_speed:
            raise CrossFieldError(f"min_speed ({self.min_speed:g}) must not be above max_speed ({self.max_speed:g})")
        return self


class Hunting(Section):
    """The keys that the predators share with any other species that hunts."""

    style: Literal["nearest", "falcon"] = setting(
        "nearest",
        'How a hunter attacks: "nearest" chases the nearest bird, and "falcon" climbs, stoops into the flock and '
        "recovers.",
        needs=HUNTER,
    )
    attack: bool = setting(False, "Makes a falcon stoop now, and then turns itself off.", is_command=True, needs=FALCON)
    patience: float = setting(
        0.0,
        "The extra time that a falcon waits above its prey between attacks.",
        unit="s",
        within=(0, 1e9),
        slider=(0, 60),
        needs=FALCON,
    )
    catches: bool = setting(False, "A bird that is struck is removed until the next restart.", needs=HUNTER)
    chase_weight: float = weighting(1.0, "How hard a hunter steers after its prey.", needs=HUNTER)
    flee_weight: float = weighting(1.0, "How hard the prey steer away from a hunter.", needs=HUNTER)
    flee_radius: float = distance(
        8.0, "The distance at which prey flee a hunter. Perched birds take off at half of it.", 30, needs=HUNTER
    )


class _PredatorFlight(Section):
    """A base class only so that these keys come before the hunting keys in a file."""

    count: int = setting(0, "The number of predators.", "predators", within=(0, 100), slider=(0, 8))
    max_speed: float = speed(14.0, "The highest speed of a predator.")
    max_acceleration: float = _acceleration(50.0)
    max_turn_rate: float = _turn_rate(220.0)
    hunts: Names = setting((ALL,), 'The species that the predators hunt. "all" means every other species.')


class Predators(WithUserRules, Hunting, _PredatorFlight):
    model: PredatorModel = setting(PredatorModel(), "What a predator looks like.")
    behaviors: NamedTables = user_behaviors()


class Start(Section):
    perched: bool = setting(
        False,
        "The birds start on perches, chosen at random. Without stop mode they sit there until something startles them.",
    )
    region: Literal["box", "ball"] = setting("box", "The shape of the region in which the birds start.")
    center: Vector | None = setting(
        None,
        "The centre of the starting region; by default the middle of the world's box.",
        unit="m",
        within=COORDINATE_RANGE,
    )
    size: Vector | None = setting(
        None,
        "The width, height and depth of the starting region; by default about half those of the world's box.",
        unit="m",
        within=(0, 100_000),
    )
    room: float = setting(
        0.0, "If above 0, the starting region is scaled to give each bird this volume.", unit="m³", within=(0, 1e6)
    )
    velocity: Vector | None = setting(
        None,
        "The starting velocity of every bird; by default each has its cruise speed in a random direction.",
        unit="m/s",
        within=VELOCITY_RANGE,
    )
    positions: tuple[Vector, ...] = setting(
        (),
        "The starting positions of the first birds. Any others are placed at random.",
        unit="m",
        within=COORDINATE_RANGE,
        max_length=MAX_BIRDS,
    )
    velocities: tuple[Vector, ...] = setting(
        (), "The starting velocities of the first birds.", unit="m/s", within=VELOCITY_RANGE, max_length=MAX_BIRDS
    )
