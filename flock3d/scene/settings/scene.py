"""The root table of a scene, and the checks that span its tables."""

import reprlib
from typing import Any, Literal, Self

from pydantic import ValidatorFunctionWrapHandler, field_validator, model_validator

from flock3d.behaviors.state_names import COLORINGS
from flock3d.core.declarations import Section, declarations, setting
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import change_scope
from flock3d.core.setting_types import SEED_RANGE
from flock3d.scene.keys import differences, flatten, get_value, with_changes
from flock3d.scene.settings.event import Event
from flock3d.scene.settings.flight import Flock, Predators, Start
from flock3d.scene.settings.lesson import LessonStep
from flock3d.scene.settings.mark import MAX_MARKS, Mark
from flock3d.scene.settings.place import MeshSettings, Obstacle, Pole, Text, Tree, WorldSettings
from flock3d.scene.settings.shot import Shot
from flock3d.scene.settings.species import MAX_SPECIES, Species, keys_of_species, resolve_species
from flock3d.scene.settings.steering import Steering
from flock3d.scene.settings.tracks import TrackFile
from flock3d.scene.settings.view import CameraSettings, Look, Measures, Playback
from flock3d.scene.validation import CrossFieldError, NamedTableError

FORMAT = 1
MAX_DELAYED_STATES = 10_000_000  # birds times steps of perception delay; this many take over a gigabyte
MAX_KEYS_IN_REPR = 4
RULES = ("cohesion", "alignment", "separation")


class _ValidatedEvents(tuple[Event, ...]):
    """Marks a tuple of events as already validated."""


class Compare(Section):
    enabled: bool = setting(
        False, "Flies a second flock beside the first, from the same seed and with the same events."
    )
    set: dict[str, Any] = setting(
        {f"{rule}.enabled": False for rule in RULES}, "The keys in which the second flock differs, and its values."
    )
    tracks: TrackFile = setting(
        TrackFile(), "Recorded tracks, which the window and `render` play in place of the second flock.", change="never"
    )

    @property
    def plays_tracks(self) -> bool:
        return self.enabled and bool(self.tracks.file)

    @field_validator("set")
    @classmethod
    def _check_only_flight_differs(cls, changes: dict[str, Any]) -> dict[str, Any]:
        changes = flatten(changes)
        for key in changes:
            if key.split(".")[0] == "compare" or change_scope(Scene, key) in ("view", "never"):
                raise CrossFieldError(f"both flocks must have the same {key}")
        return changes


class _LeadingKeys(Section):
    """The keys that come before the behaviours' tables in a file. pydantic lists the last base class's fields first."""

    format: Literal[1] = setting(FORMAT, "The version of the file format.", in_panel=False)
    description: str = setting("", "One line about the scene, which the window shows when it opens.", in_panel=False)
    seed: int = setting(1, "The random seed. The same seed gives the same flight.", within=SEED_RANGE, change="restart")
    dt: float = setting(
        1 / 60,
        "The simulated time that one step covers.",
        "time step",
        change="restart",
        unit="s",
        within=(0.0001, 0.2),
    )
    engine: Literal["numba", "numpy", "gpu"] = setting(
        "numba",
        'How the rules are run: "numba" compiles them for the CPU, "numpy" runs them as written, '
        'and "gpu" compiles them to compute shaders.',
    )

    flock: Flock = setting(Flock(), "The main flock: its size, its kind of rules and its limits in flight.")
    predators: Predators = setting(Predators(), "Larger birds that chase the flock.", enabled_by="count")
    species: dict[str, dict[str, Any]] = setting(
        {},
        "More species, by name. A species inherits from the scene the keys that it leaves out.",
        entries=keys_of_species,
        max_length=MAX_SPECIES,
    )


class Scene(Steering, _LeadingKeys):
    """Everything that describes a run. It is immutable, and its defaults are the bundled scene `boids`."""

    marks: tuple[Mark, ...] = setting((), "Where the flock's centre is to be, and when.", max_length=MAX_MARKS)
    trees: tuple[Tree, ...] = setting((), "Trees to perch in.", max_length=50, change="world")
    poles: tuple[Pole, ...] = setting((), "Straight poles to perch on.", max_length=50, change="world")
    obstacles: tuple[Obstacle, ...] = setting((), "Spheres and pillars to fly round.", max_length=500, change="world")
    meshes: tuple[MeshSettings, ...] = setting(
        (), "Models that stand in the world, to fly round and land on.", max_length=50, change="world"
    )
    text: Text = setting(Text(), "Makes the flock from the letters of a text.", change="world")
    tracks: TrackFile = setting(
        TrackFile(), "Recorded tracks, played in place of a simulated flock.", in_panel=False, change="never"
    )
    world: WorldSettings = setting(WorldSettings(), "The box in which the birds fly.", change="world")
    compare: Compare = setting(
        Compare(), "A second flock beside the first, with some settings changed.", in_panel=False
    )
    start: Start = setting(Start(), "The birds' starting positions and velocities.", in_panel=False, change="restart")
    shot: Shot = setting(
        Shot(), "The frames that `run` and `render` write, unless flags say otherwise.", in_panel=False, change="never"
    )
    camera: CameraSettings = setting(CameraSettings(), "Where the camera is, and what it follows.", change="view")
    look: Look = setting(Look(), "The scenery, light, colours and quality of the picture.", change="view")
    measures: Measures = setting(Measures(), "How the flock is measured.", change="view")
    playback: Playback = setting(Playback(), "How the window plays the scene.", change="view", in_panel=False)
    lesson: tuple[LessonStep, ...] = setting(
        (), "Guided steps, which the window shows below the picture.", max_length=100, in_panel=False, change="never"
    )
    events: tuple[Event, ...] = setting(
        (), "Changes made at given times.", max_length=200_000, in_panel=False, change="never"
    )

    def get(self, key: str) -> Any:
        """The value of a dotted key, such as `"cohesion.radius"` or `"trees.0.height"`."""
        return get_value(self, key)

    def __repr__(self) -> str:
        changed = differences(Scene(), self)
        keys = [key for key in changed if key != "description"]
        listed = [f"{key}={reprlib.repr(changed[key])}" for key in keys[:MAX_KEYS_IN_REPR]]
        if len(keys) > MAX_KEYS_IN_REPR:
            listed.append(f"and {len(keys) - MAX_KEYS_IN_REPR} more")
        return f"<Scene: {', '.join(listed) or 'the defaults'}>"

    @property
    def all_species(self) -> dict[str, Species]:
        """The flock, the predators and those under `species`, by name, each with every setting filled in."""
        return resolve_species(self)

    @property
    def camera_starts_at(self) -> float:
        """The time, s, at the first frame of the camera file and of the plate."""
        return self.shot.start if self.camera.starts_at is None else self.camera.starts_at

    def start_of(self, mesh: MeshSettings) -> float:
        """The time, s, at the first frame of a mesh's animation."""
        return self.shot.start if mesh.starts_at is None else mesh.starts_at

    def entry(self, table: str, name: str) -> Section:
        if table != "species":
            return super().entry(table, name)
        if name not in self.species:
            raise Flock3DError(f"there is no table [species.{name}]")
        # A resolved species has "all" expanded and `joins` made mutual. Report the two lists as they were written.
        relations = {key: tuple(self.species[name].get(key, ())) for key in ("joins", "hunts")}
        return self.all_species[name].model_copy(update=relations)

    @field_validator("events", mode="wrap")
    @classmethod
    def _validate_events_once(cls, events: Any, validate: ValidatorFunctionWrapHandler) -> _ValidatedEvents:
        """Each event that fires makes a new scene, so validating them all every time would take quadratic time."""
        return events if isinstance(events, _ValidatedEvents) else _ValidatedEvents(validate(events))

    @model_validator(mode="after")
    def _check_species(self) -> Self:
        resolve_species(self)
        return self

    @model_validator(mode="after")
    def _check_frames(self) -> Self:
        """The events are checked once, on loading, since there may be very many."""
        for key, items in {"camera.keyframes": self.camera.keyframes, "marks": self.marks}.items():
            for index, item in enumerate(items):
                try:
                    self.shot.time_of(item)
                except Flock3DError as error:
                    raise CrossFieldError(f"{key}.{index}: {error}") from None
        return self

    @model_validator(mode="after")
    def _check_coloring(self) -> Self:
        """Tracks bring their own state, which their player checks it against."""
        declared = declarations(Look)["color_by"]
        color_by = self.look.color_by
        if color_by not in COLORINGS and not self.tracks.file and color_by not in declared.choices:
            raise NamedTableError(f"look.color_by = {reprlib.repr(color_by)} is not allowed: use {declared.allowed}")
        return self

    @model_validator(mode="after")
    def _check_delay_memory(self) -> Self:
        species = self.all_species.values()
        steps = max(each.perception.delay_steps(self.dt) for each in species)
        if steps * sum(each.count for each in species) > MAX_DELAYED_STATES:
            raise CrossFieldError(
                f"the number of birds times the {steps:,} steps of perception.delay "
                f"must be at most {MAX_DELAYED_STATES:,}"
            )
        return self

    @model_validator(mode="after")
    def _check_second_flock(self) -> Self:
        try:
            second_scene(self)
        except Flock3DError as error:
            raise CrossFieldError(f"in the second flock, {error}") from None
        return self


VIEW_TABLES = tuple(name for name, declared in declarations(Scene).items() if declared.meta.change == "view")


def second_scene(scene: Scene) -> Scene | None:
    """The scene of the second flock in a comparison, or None if `compare` is off or plays tracks."""
    if not scene.compare.enabled or scene.compare.plays_tracks:
        return None
    return with_changes(scene.model_copy(update={"compare": Compare(), "events": ()}), scene.compare.set)


def with_view(scene: Scene, source: Scene) -> Scene:
    """A copy of `scene` with the view settings of `source`."""
    return scene.model_copy(update={table: getattr(source, table) for table in VIEW_TABLES})
