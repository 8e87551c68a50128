"""Every setting of a scene, declared once. Metres, seconds and degrees; y is up."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from flock3d.scene.declaration import Section, Vector, setting
from flock3d.scene.keys import Conflict, get_value

FORMAT = 1
MAX_BIRDS = 1_000_000
ANYWHERE = (-100_000, 100_000)
SEEDS = (0, 2**63 - 1)

Axis = Literal["+x", "-x", "+y", "-y", "+z", "-z"]


def weight(default: float, help: str, label: str | None = None) -> Any:
    return setting(default, help, label, within=(0, 10), slider=(0, 4))


def radius(default: float, help: str, widest: float, label: str | None = None) -> Any:
    return setting(default, help, label, unit="m", within=(0, 10_000), slider=(0, widest))


def point(default: Vector | None, help: str, label: str | None = None) -> Any:
    return setting(default, help, label, unit="m", within=ANYWHERE, slider=(-50, 50))


def speed(default: float, help: str, least: float = 0.01) -> Any:
    return setting(default, help, unit="m/s", within=(least, 200), slider=(least, 30))


def acceleration(default: float) -> Any:
    help = "The budget that the behaviours share."
    return setting(default, help, unit="m/s²", within=(0.01, 1000), slider=(1, 100))


def turn_rate(default: float) -> Any:
    return setting(default, "The fastest turn in flight.", unit="°/s", within=(1, 3600), slider=(20, 720))


def model_path(default: str) -> Any:
    return setting(default, 'A bundled model ("songbird", "hawk", "sphere") or a model file.', "model", is_path=True)


def wingspan(default: float) -> Any:
    return setting(default, "The wingspan.", unit="m", within=(0.01, 20), slider=(0.1, 3))


class WorldSettings(Section):
    size: Vector = setting(
        (56.0, 26.0, 56.0),
        "The box spans ±X/2, 0 to Y, and ±Z/2.",
        "box size",
        unit="m",
        within=(0.1, 100_000),
        slider=(10, 200),
    )
    boundary: Literal["walls"] = setting("walls", "What happens at the sides of the box.")


class Model(Section):
    path: str = model_path("songbird")
    forward: Axis = setting("+z", "The axis along which the model's beak points.")
    up: Axis = setting("+y", "The axis along which the model's back points.")
    size: float = wingspan(0.8)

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
        within=(0, MAX_BIRDS),
        slider=(0, 10_000),
        logarithmic=True,
    )
    min_speed: float = speed(4.0, "A flying bird is never slower.", least=0)
    max_speed: float = speed(13.0, "A bird is never faster.")
    cruise_speed: float = speed(8.0, "The speed a bird returns to, kept between the other two.")
    max_acceleration: float = acceleration(36.0)
    max_turn_rate: float = turn_rate(300.0)
    noise: float = weight(1.0, "How much each bird wanders on its own.")
    model: Model = setting(Model(), "What a bird looks like.")

    @model_validator(mode="after")
    def _speeds_in_order(self) -> Self:
        if self.min_speed > self.max_speed:
            raise Conflict(f"min_speed ({self.min_speed:g}) must not be above max_speed ({self.max_speed:g})")
        return self


class Rule(Section):
    enabled: bool = setting(True, "Switches the rule on or off.")
    weight: float = weight(1.0, "How strongly the rule steers.")
    radius: float

    @property
    def strength(self) -> float:
        return self.weight if self.enabled else 0.0

    @property
    def reach(self) -> float:
        """How far the neighbour pass has to look for this rule, in metres."""
        return self.radius if self.strength else 0.0


class Cohesion(Rule):
    radius: float = radius(9.0, "Birds this close are flown toward.", 20)


class Alignment(Rule):
    radius: float = radius(6.0, "Birds this close have their velocity matched.", 20)


class Separation(Rule):
    radius: float = radius(2.5, "Birds this close are avoided.", 8)


class Goal(Section):
    weight: float = weight(0.0, "How strongly the flock is drawn to the heading position.")
    position: Vector = point((0.0, 14.0, 0.0), "The point that the flock heads for.")


class Predators(Section):
    count: int = setting(0, "The number of predators.", "predators", within=(0, 100), slider=(0, 8))
    max_speed: float = speed(14.0, "A predator is never faster.")
    max_acceleration: float = acceleration(50.0)
    max_turn_rate: float = turn_rate(220.0)
    chase_weight: float = weight(1.0, "How hard a predator steers after its prey.")
    flee_weight: float = weight(1.0, "How hard birds steer away from predators.")
    flee_radius: float = radius(8.0, "Birds flee predators this close, and leave their perches at half of it.", 30)
    model: PredatorModel = setting(PredatorModel(), "What a predator looks like.")


class Perching(Section):
    stop_mode: bool = setting(False, "Birds land on the branches.")
    radius: float = radius(4.0, "A bird this close to a branch claims a perch on it.", 15, "landing radius")
    attraction: float = weight(
        1.0, "How strongly stop mode draws the flock to the trees. At 0 only passing birds land."
    )
    min_rest: float = setting(6.0, "The shortest stay on a perch.", unit="s", within=(0, 86_400), slider=(0, 30))
    takeoff_rate: float = setting(
        0.05, "The chance of leaving each second, once rested.", unit="/s", within=(0, 100), slider=(0, 1)
    )


def capacity(default: int) -> Any:
    help = "How many birds it should seat. Fewer fit if it is too small."
    return setting(default, help, within=(0, 5000), slider=(0, 500))


class Tree(Section):
    position: Vector = point((0.0, 0.0, 0.0), "The foot of the trunk.")
    height: float = setting(13.0, "From the foot to the highest twig.", unit="m", within=(0.5, 200), slider=(3, 30))
    seed: int = setting(1, "Each seed grows a different tree.", within=SEEDS)
    perches: int = capacity(160)


class Pole(Section):
    start: Vector = point((-12.0, 6.0, 0.0), "One end, which rests on a post.")
    end: Vector = point((12.0, 6.0, 0.0), "The other end.")
    perches: int = capacity(26)


class Start(Section):
    positions: tuple[Vector, ...] = setting(
        (), "Where the first birds start; any others are placed at random.", unit="m", within=ANYWHERE, in_panel=False
    )
    velocities: tuple[Vector, ...] = setting(
        (), "The first birds' starting velocities.", unit="m/s", within=(-10_000, 10_000), in_panel=False
    )


class CameraSettings(Section):
    target: Vector | None = setting(
        None, "The point looked at; by default the middle of the box.", unit="m", within=ANYWHERE, in_panel=False
    )
    distance: float | None = setting(
        None, "From the target; by default the box is framed.", unit="m", within=(0.05, 1e6), in_panel=False
    )
    yaw: float = setting(
        25.0, "The camera's turn about the vertical.", unit="°", within=(-180, 180), slider=(-180, 180)
    )
    pitch: float = setting(0.0, "How steeply the camera looks down.", unit="°", within=(-90, 90), slider=(-90, 90))
    field_of_view: float = setting(45.0, "From top to bottom.", unit="°", within=(1, 150), slider=(15, 100))
    speed: float = setting(
        1.0, "How fast the keys and the wheel move the camera.", within=(0.05, 20), slider=(0.2, 5), logarithmic=True
    )


class Look(Section):
    time_of_day: float = setting(16.5, "From noon to dusk.", unit="h", within=(12, 20), slider=(12, 20))
    clouds: float = setting(0.8, "How thick the clouds are.", within=(0, 1), slider=(0, 1))
    guides: bool = setting(True, "Draws the box and the heading position.")


class Playback(Section):
    speed: float = setting(
        1.0,
        "Simulated seconds for each real second.",
        "playback speed",
        unit="x",
        within=(0.01, 16),
        slider=(0.05, 4),
        logarithmic=True,
    )


class Event(Section):
    time: float = setting(0.0, "When the change is made.", unit="s", within=(0, 1e9))
    set: dict[str, Any] = setting({}, "The keys to change, and their new values.")


class Scene(Section):
    """All that describes a run. Immutable; the defaults are the bundled scene `boids`."""

    format: Literal[1] = setting(FORMAT, "The version of the file format.", in_panel=False)
    description: str = setting("", "One line about the scene.", in_panel=False)
    seed: int = setting(1, "The same seed gives the same flight. Takes effect at the next reset.", within=SEEDS)
    dt: float = setting(
        1 / 60, "The length of a step. Takes effect at the next reset.", "time step", unit="s", within=(0.0001, 0.2)
    )
    engine: Literal["numba", "numpy"] = setting("numba", "What finds the neighbours: numba is faster, numpy plainer.")

    flock: Flock = setting(Flock(), "The birds and their limits.")
    cohesion: Cohesion = setting(Cohesion(), "Steer toward the neighbours' mean position.")
    alignment: Alignment = setting(Alignment(), "Steer toward the neighbours' mean velocity.")
    separation: Separation = setting(Separation(), "Steer away from neighbours that are too close.")
    goal: Goal = setting(Goal(), "A point that the flock is drawn toward.", "heading position")
    predators: Predators = setting(Predators(), "Larger birds that chase the flock.")
    perching: Perching = setting(Perching(), "Stop mode: landing, resting and taking off.")
    trees: Annotated[tuple[Tree, ...], Field(max_length=50)] = setting((), "Trees to perch in.")
    poles: Annotated[tuple[Pole, ...], Field(max_length=50)] = setting((), "Straight poles to perch on.")
    world: WorldSettings = setting(WorldSettings(), "The box.")
    start: Start = setting(Start(), "The starting state. Takes effect at the next reset.", in_panel=False)
    camera: CameraSettings = setting(CameraSettings(), "The view. It never alters the flight.")
    look: Look = setting(Look(), "The picture. It never alters the flight.")
    playback: Playback = setting(Playback(), "The window's clock. It never alters the flight.", in_panel=False)
    events: Annotated[tuple[Event, ...], Field(max_length=200_000)] = setting(
        (), "Changes made at given times.", in_panel=False
    )

    def get(self, key: str) -> Any:
        """The value of a dotted key, such as `"cohesion.radius"` or `"trees.0.height"`."""
        return get_value(self, key)
