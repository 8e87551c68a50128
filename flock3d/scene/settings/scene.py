"""The root table of a scene, and the checks that span its tables."""

import reprlib
from typing import Any, Literal, Self

from pydantic import ValidatorFunctionWrapHandler, field_validator, model_validator

from flock3d.core.declarations import Section, change_of, declarations, setting
from flock3d.core.errors import Flock3DError
from flock3d.core.setting_types import SEEDS
from flock3d.scene.keys import differences, flatten, get_value, with_changes
from flock3d.scene.settings.event import Event
from flock3d.scene.settings.flight import Flock, Predators, Start
from flock3d.scene.settings.lesson import LessonStep
from flock3d.scene.settings.place import MeshSettings, Obstacle, Pole, Text, TrackFile, Tree, WorldSettings
from flock3d.scene.settings.species import MOST_SPECIES, keys_of_species, species_of
from flock3d.scene.settings.steering import Steering
from flock3d.scene.settings.view import CameraSettings, Look, Measures, Playback
from flock3d.scene.validation import Conflict

FORMAT = 1
MOST_KEPT = 10_000_000  # birds times steps, which is over a gigabyte
RULES = ("cohesion", "alignment", "separation")


class _CheckedEvents(tuple[Event, ...]):
    """Events that have passed validation."""


class Compare(Section):
    enabled: bool = setting(False, "The second flock flies, from the same seed and with the same events.")
    set: dict[str, Any] = setting(
        {f"{rule}.enabled": False for rule in RULES}, "The keys in which it differs, and its values for them."
    )

    @field_validator("set")
    @classmethod
    def _only_the_flight(cls, changes: dict[str, Any]) -> dict[str, Any]:
        for key in (changes := flatten(changes)):
            if key.split(".")[0] == "compare" or change_of(Scene, key) in ("view", "never"):
                raise Conflict(f"both flocks must have the same {key}")
        return changes


class Basics(Section):
    """The keys that come first in a file."""

    format: Literal[1] = setting(FORMAT, "The version of the file format.", in_panel=False)
    description: str = setting("", "One line about the scene, which the window shows when it opens.", in_panel=False)
    seed: int = setting(1, "The same seed gives the same flight.", within=SEEDS, change="restart")
    dt: float = setting(1 / 60, "The length of a step.", "time step", change="restart", unit="s", within=(0.0001, 0.2))
    engine: Literal["numba", "numpy", "gpu"] = setting(
        "numba",
        "What runs the rules: numba compiles them, numpy runs them as written, and gpu makes compute shaders of them.",
    )

    flock: Flock = setting(Flock(), "The birds and their limits.")
    predators: Predators = setting(Predators(), "Larger birds that chase the flock.", switch="count")
    species: dict[str, dict[str, Any]] = setting(
        {}, "More species, by name. What one leaves out is the scene's.", entries=keys_of_species, most=MOST_SPECIES
    )


class Scene(Steering, Basics):
    """All that describes a run. Immutable; the defaults are the bundled scene `boids`."""

    trees: tuple[Tree, ...] = setting((), "Trees to perch in.", most=50, change="world")
    poles: tuple[Pole, ...] = setting((), "Straight poles to perch on.", most=50, change="world")
    obstacles: tuple[Obstacle, ...] = setting((), "Spheres and pillars to fly round.", most=500, change="world")
    meshes: tuple[MeshSettings, ...] = setting(
        (), "Models that stand in the world, to fly round and land on.", most=50, change="world"
    )
    text: Text = setting(Text(), "A flock of letters.", change="world")
    tracks: TrackFile = setting(
        TrackFile(), "Recorded tracks, played in place of a simulated flock.", in_panel=False, change="never"
    )
    world: WorldSettings = setting(WorldSettings(), "The box.", change="world")
    compare: Compare = setting(
        Compare(), "A second flock beside the first, with some settings changed.", in_panel=False
    )
    start: Start = setting(Start(), "The starting state.", in_panel=False, change="restart")
    camera: CameraSettings = setting(CameraSettings(), "The view.", change="view")
    look: Look = setting(Look(), "The picture.", change="view")
    measures: Measures = setting(Measures(), "How the flock is measured.", change="view")
    playback: Playback = setting(Playback(), "The window's clock.", change="view", in_panel=False)
    lesson: tuple[LessonStep, ...] = setting(
        (), "Guided steps, which the window shows below the picture.", most=100, in_panel=False, change="never"
    )
    events: tuple[Event, ...] = setting(
        (), "Changes made at given times.", most=200_000, in_panel=False, change="never"
    )

    def get(self, key: str) -> Any:
        """The value of a dotted key, such as `"cohesion.radius"` or `"trees.0.height"`."""
        return get_value(self, key)

    def __repr__(self) -> str:
        changed = differences(Scene(), self)
        keys = [key for key in changed if key != "description"]
        listed = [f"{key}={reprlib.repr(changed[key])}" for key in keys[:4]] + [f"and {len(keys) - 4} more"] * (
            len(keys) > 4
        )
        return f"<Scene: {', '.join(listed) or 'the defaults'}>"

    def entry(self, table: str, name: str) -> Section:
        if table != "species":
            return super().entry(table, name)
        if name not in self.species:
            raise Flock3DError(f"there is no table [species.{name}]")
        relations = {key: tuple(self.species[name].get(key, ())) for key in ("joins", "hunts")}
        return species_of(self)[name].model_copy(update=relations)  # as given, and not as they work out

    @field_validator("events", mode="wrap")
    @classmethod
    def _check_events_once(cls, events: Any, check: ValidatorFunctionWrapHandler) -> _CheckedEvents:
        """Each event makes a new scene, so checking them all again would cost the square of their number."""
        return events if isinstance(events, _CheckedEvents) else _CheckedEvents(check(events))

    @model_validator(mode="after")
    def _species_are_allowed(self) -> Self:
        species_of(self)
        return self

    @model_validator(mode="after")
    def _the_past_fits(self) -> Self:
        species = species_of(self).values()
        steps = max(each.perception.steps_late(self.dt) for each in species)
        if steps * sum(each.count for each in species) > MOST_KEPT:
            raise Conflict(f"the birds times the {steps:,} steps of perception.delay must be at most {MOST_KEPT:,}")
        return self

    @model_validator(mode="after")
    def _second_flock_is_allowed(self) -> Self:
        try:
            second_scene(self)
        except Flock3DError as error:
            raise Conflict(f"in the second flock, {error}") from None
        return self


VIEW_TABLES = tuple(name for name, each in declarations(Scene).items() if each.hints.change == "view")


def second_scene(scene: Scene) -> Scene | None:
    """That of the flock that this one is compared with, if there is one."""
    if not scene.compare.enabled:
        return None
    return with_changes(scene.model_copy(update={"compare": Compare(), "events": ()}), scene.compare.set)


def with_view(scene: Scene, viewed: Scene) -> Scene:
    """One scene's flight, with another's view settings."""
    return scene.model_copy(update={table: getattr(viewed, table) for table in VIEW_TABLES})
