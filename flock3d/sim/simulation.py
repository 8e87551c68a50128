"""The public face of the simulation."""

import logging
import os
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from flock3d.errors import Flock3DError
from flock3d.scene.events import check_live, due_step, only_view, refusals
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.storage import save_scene
from flock3d.sim.advice import misplaced_start, unreachable_perches
from flock3d.sim.frame import Birds, Frame, viewed_as
from flock3d.sim.population import start_run
from flock3d.sim.run_state import LiveChange, RunState
from flock3d.sim.step import adopt, advance

log = logging.getLogger(__name__)


class Simulation:
    """A flock in flight. On one machine and release, the same scene and changes give the same bits."""

    _run: RunState
    _opening: Scene  # the scene that this run began with
    _next_opening: Scene  # the same with the live changes, for the next reset
    _frame: Frame | None

    def __init__(self, scene: Scene, positions: ArrayLike | None = None, velocities: ArrayLike | None = None) -> None:
        """`positions` (m) and `velocities` (m/s), each (N, 3), place the birds and set their count."""
        if not isinstance(scene, Scene):
            raise Flock3DError(f"Simulation needs a scene, not {scene!r}; get one from flock3d.load_scene")
        if scene.tracks.file:
            raise Flock3DError(
                "this scene plays recorded tracks, which cannot be simulated; use view, render or analyze"
            )
        self._next_opening = _with_start(scene, positions=positions, velocities=velocities)
        self.reset()
        if advice := misplaced_start(self._run):
            log.warning(advice)

    def __copy__(self) -> Self:
        """An independent branch of this run, which steps to the same bits."""
        branch = object.__new__(type(self))
        vars(branch).update(vars(self), _run=self._run.copy())
        return branch

    @property
    def scene(self) -> Scene:
        """The current settings."""
        return self._run.scene

    @property
    def frame(self) -> Frame:
        """A snapshot of this moment, which later steps do not change."""
        if self._frame is None:
            self._frame = _frame_of(self._run)
        return self._frame

    def step(self, count: int = 1) -> None:
        """Advance by `count` steps of `dt`."""
        if not isinstance(count, int | np.integer) or count < 0:
            raise Flock3DError(f"cannot take {count!r} steps: use a whole number, 0 or more")
        for _ in range(count):
            self._frame = None
            advance(self._run)
            self._fire_due_events()

    def set(self, key: str | Changes, value: Any = None) -> None:
        """Change one setting by dotted key, or a mapping of them. A refused change alters nothing."""
        changes = flatten(key if isinstance(key, Mapping) else {str(key): value})
        check_live(changes)
        scene = with_changes(self.scene, changes)
        view = only_view(changes)
        if len(view) < len(changes):
            self._change_live(scene, {name: new for name, new in changes.items() if name not in view})
        self._run.scene, self._frame = scene, self._frame and viewed_as(self._frame, scene)
        self._opening = with_changes(self._opening, view)
        self._next_opening = _carry_over(changes, self._next_opening, scene)

    def reset(self) -> None:
        """Go back to time 0. Changes made with `set` are kept; scripted events are undone and will fire again."""
        self._run, self._opening, self._frame = start_run(self._next_opening), self._next_opening, None
        if advice := unreachable_perches(self._run):
            log.warning(advice)
        self._fire_due_events()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a scene file that replays this run: how it began, and each change since as an event."""
        script = refusals(self._opening, [*self._run.history, *self._run.pending])
        save_scene(
            self._opening.model_copy(update={"events": tuple(event for event, refusal in script if not refusal)}), path
        )

    def _change_live(self, scene: Scene, changes: dict[str, Any]) -> None:
        self._adopt(scene)
        self._run.history.append(LiveChange(time=self._run.time, set=changes))
        self._frame = None

    def _adopt(self, scene: Scene) -> None:
        known = unreachable_perches(self._run)
        adopt(self._run, scene)
        advice = unreachable_perches(self._run)
        if advice and advice != known:
            log.warning(advice)

    def _fire_due_events(self) -> None:
        run = self._run
        while run.pending and due_step(run.pending[0], run.dt) <= run.steps:
            event = run.pending.popleft()
            run.history.append(event)
            self._frame = None
            try:
                self._adopt(with_changes(run.scene, event.set))
            except Flock3DError as error:
                log.warning("The event at %g s no longer fits the settings and was skipped: %s", event.time, error)
            if isinstance(event, LiveChange):
                self._next_opening = _carry_over(event.set, self._next_opening, run.scene)


def _frame_of(run: RunState) -> Frame:
    second = viewed_as(_frame_of(run.second), run.scene) if run.second else None
    birds, predators = Birds.of(run.birds), Birds.of(run.predators)
    return Frame(run.time, birds, predators, run.scene, run.world, run.strikes, run.insight, second)


def _with_start(scene: Scene, **arrays: ArrayLike | None) -> Scene:
    changes: dict[str, Any] = {}
    for name, given in arrays.items():
        if given is None:
            continue
        if scene.text.file:
            raise Flock3DError(f"the letters of a text start on their page, so this scene takes no {name}")
        try:
            rows = np.asarray(given, float)
        except (TypeError, ValueError, OverflowError):
            raise Flock3DError(f"{name} must be numbers with the shape (N, 3)") from None
        if rows.shape[1:] != (3,) and rows.shape != (0,):
            raise Flock3DError(f"{name} must have the shape (N, 3), not {rows.shape}")
        if changes.setdefault("flock.count", len(rows)) != len(rows):
            raise Flock3DError(f"there are {changes['flock.count']} positions but {len(rows)} velocities")
        changes[f"start.{name}"] = rows
    return with_changes(scene, changes)


def _carry_over(changes: Changes, opening: Scene, current: Scene) -> Scene:
    """The opening scene with a live change. One that rests on a scripted event brings its whole table along."""
    try:
        return with_changes(opening, changes)
    except Flock3DError:
        tables = {name.split(".")[0] for name in changes}
        return opening.model_copy(update={table: getattr(current, table) for table in tables})
