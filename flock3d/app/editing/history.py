"""Undo and redo.

A change of settings is undone by the opposite change, and the flock flies on. What loses birds or time, such as a
restart or a dropped future, is undone by going back to the whole run as it was.
"""

import copy
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from flock3d.app.running.measure_log import Monitor
from flock3d.app.running.runner import Branch
from flock3d.core.declarations import declared_at
from flock3d.core.errors import Flock3DError
from flock3d.graphics.director import Director
from flock3d.scene.events.schedule import only_view
from flock3d.scene.keys import Changes, differences
from flock3d.scene.labels import name_of_key
from flock3d.scene.settings import Scene

if TYPE_CHECKING:
    from flock3d.app.editing.session import Session

MOST_STEPS = 200
MOST_BYTES = 600e6  # of the birds that they hold


@dataclass(frozen=True, eq=False)
class Bookmark:
    """All of a session at one moment. It costs little, since a run is never changed in place."""

    run: Branch
    opened: Scene
    name: str
    monitor: Monitor
    lesson_step: int
    tunes_second: bool

    @classmethod
    def of(cls, session: "Session") -> "Bookmark":
        run, monitor = session.runner.branch, copy.copy(session.monitor)
        return cls(run, session.opened, session.name, monitor, session.lesson_step, session.tunes_second)

    def put_back(self, session: "Session") -> None:
        was_told_to_pause = session.scene.playback.paused
        session.runner.resume(self.run)
        if session.scene.playback.paused != was_told_to_pause:  # by a lesson's step, or by another scene
            session.runner.paused = session.scene.playback.paused
        session.director = session.director if self.name == session.name else Director()
        session.opened, session.name, session.monitor = self.opened, self.name, copy.copy(self.monitor)
        session.lesson_step, session.tunes_second = self.lesson_step, self.tunes_second

    @cached_property
    def memory(self) -> dict[int, int]:
        return self.run.head.sim.memory


@dataclass(frozen=True)
class Step:
    words: str
    before: Bookmark
    back: dict[str, Any] | None  # the changes that undo it; None if only the bookmark can

    @property
    def only_moves_the_camera(self) -> bool:
        return self.back is not None and all(key.startswith("camera.") for key in self.back)

    def joined_by(self, later: "Step") -> "Step":
        return replace(self, back=None if self.back is None or later.back is None else later.back | self.back)


class History:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.is_open = False  # the latest step takes in what follows, as a drag does
        self._depth = 0  # of steps within one another; only the outermost counts

    @contextmanager
    def step(self, words: str, whole: bool = True) -> Iterator[None]:
        """What is done within is undone together. Unless it is `whole`, it only changes settings."""
        scene = self._session.scene
        before = self.done[-1].before if self.is_open else Bookmark.of(self._session)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
        if self._depth:
            return
        back = {} if whole else differences(self._session.scene, scene)
        loses_birds = any(key.endswith(".count") for key in back)
        if whole or back:
            self._add(Step(words, before, None if whole or loses_birds else back))

    def changing(self, changes: Changes) -> AbstractContextManager[None]:
        """The step for a change of settings, by dotted key."""
        of_flight = changes.keys() - only_view(changes).keys()
        whole = bool(of_flight) and (self._session.runner.is_rewound or any(map(self._is_one_way, of_flight)))
        return self.step(_words_for(changes), whole)

    def undo(self) -> Step | None:
        return self._move(self.done, self.undone)

    def redo(self) -> Step | None:
        return self._move(self.undone, self.done)

    def _is_one_way(self, key: str) -> bool:
        """The opposite change would not give back what was there, or would bring a cue's value into a restart."""
        hints, table = declared_at(Scene, key).hints, key.split(".")[0]
        is_cued = any(each.split(".")[0] == table for event in self._session.opened.events for each in event.set)
        return hints.held or hints.is_command or table == "compare" or is_cued

    def _add(self, step: Step) -> None:
        """The camera's moves in a row are one step, so that they do not bury the changes. Nor do they end a redo."""
        if not step.only_moves_the_camera:
            self.undone.clear()
        if self.done and (self.is_open or (step.only_moves_the_camera and self.done[-1].only_moves_the_camera)):
            self.done[-1] = self.done[-1].joined_by(step)
        else:
            self.done.append(step)
            self._forget()
        self.is_open = True

    def _move(self, source: list[Step], to: list[Step]) -> Step | None:
        self.is_open = False
        if not source:
            return None
        to.append(self._take_back(source.pop()))
        return to[-1]

    def _take_back(self, step: Step) -> Step:
        """Returns the step that would undo that."""
        session = self._session
        session.loading.cancel()
        now = Bookmark.of(session)
        # In the past, a change to the flight would drop the future.
        if step.back is not None and not (session.runner.is_rewound and only_view(step.back) != step.back):
            with suppress(Flock3DError):  # it no longer fits the other settings
                session.runner.set(step.back)
                return Step(step.words, now, differences(session.scene, now.run.scene))
        step.before.put_back(session)
        return Step(step.words, now, None)

    def _forget(self) -> None:
        """The oldest steps become one, so the way back to the start is never lost."""
        while len(self.done) > MOST_STEPS or (len(self.done) > 2 and self._bytes > MOST_BYTES):
            self.done[:2] = [Step("the earliest changes", self.done[0].before, None)]

    @property
    def _bytes(self) -> int:
        return sum({key: size for step in self.done for key, size in step.before.memory.items()}.values())


def _words_for(changes: Changes) -> str:
    tables = {key.split(".")[0] for key in changes}
    if len(changes) == 1:
        return name_of_key(*changes)
    return name_of_key(*tables) if len(tables) == 1 else f"{len(changes)} settings"
