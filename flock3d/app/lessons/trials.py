"""Running a lesson's timed trials in the window, and keeping their results."""

import math
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flock3d.analysis.measures.table import MEASURES
from flock3d.app.editing import commands
from flock3d.app.editing.loader import Loader
from flock3d.app.editing.session import Session
from flock3d.app.lessons.results import Result, Trial, format_mean, run_trial, table_of
from flock3d.app.lessons.worksheet import worksheet_html
from flock3d.app.notifications import Lifetime
from flock3d.app.other_programs import open_page
from flock3d.core.declarations import Pair
from flock3d.core.files.csv_output import csv_writer, escape_formula
from flock3d.core.files.paths import timestamped_path, unused_path
from flock3d.core.files.writing import atomic_write
from flock3d.scene.events.schedule import due_step, view_changes
from flock3d.scene.files.storage import scene_text
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.sim.timeline import Fork

TOLERANCE = 1e-6  # s


class _Recorded(NamedTuple):
    fork: Fork  # identifies the run
    end: float  # s
    results: list[Result]


class Trials:
    """At a step with a trial, any run that reaches the trial's end pauses there, and is recorded.

    The results are no part of the session's state, so neither undo nor another scene loses them.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._loaders: list[Loader] = []  # one for each trial that is being measured
        self.wants_table = False  # a request to the window, which clears it
        self._results: dict[str, list[Result]] = {}  # by the lesson's name
        self._unsaved: dict[str, Scene] = {}  # the lessons that have results to save, by name
        self._latest: _Recorded | None = None

    @property
    def results(self) -> list[Result]:
        return self._results.setdefault(self._session.name, [])

    @property
    def activity(self) -> str:
        return next((loader.activity for loader in self._loaders if loader.activity), "")

    @property
    def is_under_way(self) -> bool:
        return 0 < self._session.runner.frame.time < self._session.runner.stop_time < math.inf

    @property
    def means(self) -> list[dict[str, float]]:
        """For each side, while the run stands at the end of a recorded trial."""
        runner = self._session.runner
        if not self._latest:
            return []
        fork, end, results = self._latest
        is_there = fork is runner.timeline.fork and abs(runner.frame.time - end) < runner.timeline.dt
        return [result.means for result in results if is_there]

    def run(self) -> None:
        self._session.notifications.dismiss()
        if self._session.runner.timeline.end:
            commands.restart(self._session)
        self._session.runner.paused = False

    def skip_to_the_end(self) -> None:
        runner = self._session.runner
        runner.paused = True
        runner.step(round((runner.stop_time - runner.latest.time) / runner.timeline.dt))

    def show_table(self) -> None:
        self.wants_table = True

    def poll(self) -> None:
        """Call this once a frame."""
        runner = self._session.runner
        with self._session.notifications.catching_errors():
            self._loaders = [loader for loader in self._loaders if loader.activity]
            for loader in self._loaders:
                loader.poll()
            span = None if self._session.is_replay else self._session.current_step.trial
            end = round(span[1] / runner.timeline.dt) * runner.timeline.dt if span else math.inf
            was_under_way = runner.stop_time == end
            has_ended = runner.frame.time >= end - TOLERANCE
            runner.stop_time = math.inf if has_ended else end
            if span and was_under_way and has_ended:
                runner.paused = True
                self._record(span)

    def offer_to_save(self) -> None:
        if self._session.name in self._unsaved:
            self._session.notifications.show("Your results are not saved yet.", actions={"Save them": self.save_table})

    def save_table(self) -> None:
        session = self._session
        with session.notifications.catching_errors():
            session.notifications.show(f"Saved {self._write_table(session.name, session.opened_scene)}")

    def save_unsaved(self) -> list[Path]:
        """For when the window closes."""
        return [self._write_table(name, lesson) for name, lesson in list(self._unsaved.items())]

    def _write_table(self, name: str, lesson: Scene) -> Path:
        path = timestamped_path(".csv").absolute()
        titles, *rows = table_of(self._results[name])
        with csv_writer(path, scene_text(lesson, path)) as write_rows:
            write_rows([titles, *(map(escape_formula, row) for row in rows)])
        self._unsaved.pop(name, None)
        return path

    def save_worksheet(self) -> None:
        session = self._session
        with session.notifications.catching_errors():
            path = unused_path(Path("worksheet.html")).absolute()
            with atomic_write(path) as draft:
                draft.write_text(worksheet_html(session.opened_scene, self.results), "utf-8")
            text = f"Saved {path}. Print it from your browser."
            session.notifications.show(text, actions={"Open it": partial(open_page, path)})

    def _record(self, span: Pair) -> None:
        session = self._session
        take = session.runner.take(with_camera_moves=False)
        cues = session.runner.timeline.all_cues
        later = [event for event in take.events if event not in cues and due_step(event, take.shot, take.dt) > 0]
        if any(view_changes(event.set) != flatten(event.set) or not event.set for event in later):
            text = "Something was changed during this trial, so it is not a fair test, and is not recorded."
            session.notifications.show(text, actions={"Run it again": self.run})
            return
        measure = partial(run_trial, take, session.opened_scene, span, session.current_step.measures)
        add = partial(self._add, session.name, session.opened_scene, span, session.runner.timeline.fork)
        self._loaders.append(Loader(session.loader.in_background))
        self._loaders[-1].start("Working out the averages", measure, add)

    def _add(self, name: str, lesson: Scene, span: Pair, fork: Fork, trial: Trial) -> None:
        """The same conditions give the same numbers again, so a repeat adds no row."""
        samples, results = trial
        table = self._results.setdefault(name, [])
        self._latest = _Recorded(fork, span[1], results)
        self._session.measure_log.fill(samples, fork)
        for result in results:
            if table_of([result]) not in (table_of([each]) for each in table):
                table.append(result)
                self._unsaved[name] = lesson
        lines = [f"Recorded: the averages from {span[0]:g} to {span[1]:g} s"]
        for side, result in zip(("Left: ", "Right: ") if results[1:] else ("",), results, strict=True):
            means = (f"{MEASURES[key].label} {format_mean(mean) or 'none'}" for key, mean in result.means.items())
            lines.append(side + ", ".join(means))
        self._session.notifications.show("\n".join(lines), Lifetime.TIMED)
