"""Who flies, and within what limits."""

from typing import Any, Literal, Self

from pydantic import model_validator

from flock3d.behaviors.flocking.perception import NOT_VICSEK
from flock3d.core.declarations import Names, Needs, Section, Texts, Vector, setting
from flock3d.core.setting_types import ANYWHERE, distance, speed, weighting
from flock3d.scene.validation import Conflict

MOST_BIRDS = 1_000_000  # of all species together, but the predators
ALL = "all"  # in a list of species, every other one

HUNTS = Needs("something in hunts", lambda _, species: species.hunts)
STOOPS = Needs('the style "falcon"', lambda _, species: species.hunts and species.style == "falcon")
FROM_A_FILE = Needs("a model from a file", lambda _, species: not species.model.path.isidentifier())

Axis = Literal["+x", "-x", "+y", "-y", "+z", "-z"]


def acceleration(default: float) -> Any:
    help = "The budget that the behaviours share."
    return setting(default, help, unit="m/s²", within=(0.01, 1000), slider=(1, 100))


def turn_rate(default: float) -> Any:
    return setting(default, "The fastest turn in flight.", unit="°/s", within=(1, 3600), slider=(20, 720))


def model_path(default: str) -> Any:
    return setting(
        default,
        "A model file, or one of songbird, starling, pigeon, crow, gull, hawk, falcon, fish, shark and sphere.",
        "model",
        is_path=True,
    )


def wingspan(default: float) -> Any:
    return setting(
        default,
        "The wingspan; or half the length, of a model that is more than twice as long as wide.",
        unit="m",
        within=(0.01, 20),
        slider=(0.1, 3),
        change="world",
    )


def clip(when: str) -> Any:
    return setting("", f"The clip that plays {when}, or several that play together. Left empty, names decide.")


class Clips(Section):
    fly: Texts = clip("in flight")
    glide: Texts = clip("when it makes no effort")
    land: Texts = clip("as it lands and takes off")
    perch: Texts = clip("while it sits")


class Model(Section):
    path: str = model_path("songbird")
    forward: Axis = setting("+z", "The axis along which the model's beak points.")
    up: Axis = setting("+y", "The axis along which the model's back points.")
    size: float = wingspan(0.8)
    motion: Literal["flap", "swim", "none"] | None = setting(
        None,
        "In place of any clips, a wave runs out along its sides, or from its head to its tail. "
        'With "none" a species plays its clips, whatever the flock has.',
        needs=FROM_A_FILE,
    )
    clips: Clips = setting(Clips(), "Which of a glTF file's animations play.")

    @model_validator(mode="after")
    def _axes_differ(self) -> Self:
        if self.forward[1] == self.up[1]:
            raise Conflict(f'forward ("{self.forward}") and up ("{self.up}") must be different axes')
        return self


class PredatorModel(Model):
    path: str = model_path("hawk")
    size: float = wingspan(2.2)


class Flock(Section):
    count: int = setting(
        400,
        "The number of birds. Changing it keeps the birds already there.",
        "flock size",
        within=(0, MOST_BIRDS),
        slider=(0, 100_000),
        logarithmic=True,
        needs=Needs("no text.file", lambda scene, species: not (scene.text.file and species.name == "flock")),
    )
    rules: Literal["boids", "zonal", "vicsek"] = setting(
        "boids", "Reynolds' three pushes, Couzin's zones of their radii, or Vicsek's model in the alignment radius."
    )
    flight: Literal["kinematic", "aerodynamic"] = setting(
        "kinematic",
        "A bird moves as it is steered, or by lift, drag and weight as [aerodynamics] has them.",
        needs=NOT_VICSEK,
    )
    min_speed: float = speed(4.0, "A flying bird is never slower.", least=0)
    max_speed: float = speed(13.0, "A bird is never faster.")
    cruise_speed: float = speed(8.0, "The speed a bird returns to, kept between the other two.")
    max_acceleration: float = acceleration(36.0)
    max_turn_rate: float = turn_rate(300.0)
    max_pitch: float = setting(
        50.0, "The steepest climb or dive, short of an emergency.", unit="°", within=(5, 90), slider=(5, 90)
    )
    realism: float = setting(
        1.0,
        "Scales weight, cruising, the pitch limit and sinking in a bank. 0 suits fish and abstract boids.",
        within=(0, 1),
        slider=(0, 1),
    )
    arbitration: Literal["priority", "sum"] = setting(
        "priority", "The behaviours spend the acceleration in order of urgency, or are simply added."
    )
    noise: float = weighting(1.0, "How much each bird wanders on its own.")
    variation: float = setting(
        0.0,
        "Each bird's size and cruise speed differ from these by up to this share, for life.",
        within=(0, 0.5),
        slider=(0, 0.5),
    )
    joins: Names = setting((), "The species that it flocks with, both ways. Others only keep their distance.")
    hunts: Names = setting((), 'The species that it hunts, and that flee it; "all" is every other.')
    model: Model = setting(Model(), "What a bird looks like.")

    @property
    def usual_speed(self) -> float:
        """The cruise speed, kept between the other two."""
        return min(max(self.cruise_speed, self.min_speed), self.max_speed)

    @model_validator(mode="after")
    def _speeds_in_order(self) -> Self:
        if self.min_speed > self.max_speed:
            raise Conflict(f"min_speed ({self.min_speed:g}) must not be above max_speed ({self.max_speed:g})")
        return self


class Hunting(Section):
    """The keys of a species that hunts."""

    style: Literal["nearest", "falcon"] = setting(
        "nearest", "Chase the nearest bird, or climb, stoop into the flock and recover.", needs=HUNTS
    )
    attack: bool = setting(False, "Stoop now. It turns itself off again.", is_command=True, needs=STOOPS)
    patience: float = setting(
        0.0,
        "How long it waits above its prey between attacks.",
        unit="s",
        within=(0, 1e9),
        slider=(0, 60),
        needs=STOOPS,
    )
    catches: bool = setting(False, "A strike removes the bird, until the next restart.", needs=HUNTS)
    chase_weight: float = weighting(1.0, "How hard it steers after its prey.", needs=HUNTS)
    flee_weight: float = weighting(1.0, "How hard its prey steer away from it.", needs=HUNTS)
    flee_radius: float = distance(
        8.0, "Its prey flee it this close, and leave their perches at half of it.", 30, needs=HUNTS
    )


class _PredatorFlight(Section):
    count: int = setting(0, "The number of predators.", "predators", within=(0, 100), slider=(0, 8))
    max_speed: float = speed(14.0, "A predator is never faster.")
    max_acceleration: float = acceleration(50.0)
    max_turn_rate: float = turn_rate(220.0)
    hunts: Names = setting((ALL,), 'The species that they hunt; "all" is every other.')


class Predators(Hunting, _PredatorFlight):
    model: PredatorModel = setting(PredatorModel(), "What a predator looks like.")


class Start(Section):
    region: Literal["box", "ball"] = setting("box", "The shape in which the birds start.")
    center: Vector | None = setting(
        None, "Of that region; by default the middle of the box.", unit="m", within=ANYWHERE
    )
    size: Vector | None = setting(
        None, "Its width, height and depth; by default about half the box's.", unit="m", within=(0, 100_000)
    )
    room: float = setting(
        0.0, "Above 0, the region is scaled so that each bird has this much of it.", unit="m³", within=(0, 1e6)
    )
    velocity: Vector | None = setting(
        None, "That of every bird; by default each cruises its own way.", unit="m/s", within=(-10_000, 10_000)
    )
    positions: tuple[Vector, ...] = setting(
        (), "Where the first birds start; any others are placed at random.", unit="m", within=ANYWHERE, most=MOST_BIRDS
    )
    velocities: tuple[Vector, ...] = setting(
        (), "The first birds' starting velocities.", unit="m/s", within=(-10_000, 10_000), most=MOST_BIRDS
    )
