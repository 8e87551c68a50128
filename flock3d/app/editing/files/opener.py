"""Opening scenes and tracks in the background, and asking about tracks that need a column, a rate or an up axis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flock3d.app.editing.files.rule_files import RuleFiles
from flock3d.app.editing.loader import Loader
from flock3d.app.editing.session import Session
from flock3d.app.notifications import collected_warnings
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.io.tracks.errors import TrackQuestion
from flock3d.io.tracks.loading import Z_UP_HINT, arrays_for
from flock3d.io.tracks.opening import is_tracks, open_scene
from flock3d.io.tracks.player import Replay
from flock3d.io.tracks.preview import TablePreview, preview_table
from flock3d.scene.files.storage import plugins_to_load
from flock3d.scene.keys import Changes, differences, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays

Read = Callable[[Changes], Scene]  # opens one source, with keys of the table `tracks`


class Reading(NamedTuple):
    """The outcome of one attempt."""

    scene: Scene | None = None
    arrays: TrackArrays | None = None
    asks: bool = True  # otherwise it opens at once
    problem: str = ""  # why there is no scene
    warnings: str = ""
    preview: TablePreview | None = None
    plugins: Sequence[Path] = ()  # that a scene needs first


@dataclass(frozen=True)
class Question:
    source: str
    read: Read
    options: Changes  # the answers so far
    reading: Reading
    is_open: bool  # the user has the dialog, or has asked for it

    @property
    def settings(self) -> TrackFile:
        return with_changes(TrackFile(), self.options)

    @property
    def doubts(self) -> list[str]:
        return doubts_about(self.reading.arrays, self.options) if self.reading.arrays else []


def doubts_about(arrays: TrackArrays, options: Changes) -> list[str]:
    """What the file leaves open, although it can be played."""
    doubts = [warning.reason for warning in arrays.report.warnings]
    if arrays.units.time != "s":
        doubts.append("It counts frames. How many are there in a second? Without that, speeds are per frame.")
    if arrays.seems_z_up and "up" not in options:
        doubts.append(f"{Z_UP_HINT} Which is it?")
    return doubts


class Opener:
    def __init__(self, session: Session, rule_files: RuleFiles, on_opened: Callable[[], object]) -> None:
        self._session = session
        self._rule_files = rule_files
        self._on_opened = on_opened
        self.loader = Loader(session.loader.in_background)  # for the attempts that answers lead to
        self.question: Question | None = None

    def open(self, source: str, options: Changes, read: Read | None = None, always_asks: bool = False) -> None:
        """Open any scene, text or tracks. The flock flies on while it is read."""
        asked = Question(source, read or partial(open_scene, source), options, Reading(), always_asks)

        def finish(reading: Reading) -> None:
            if reading.plugins:
                self._rule_files.offer_for_scene(reading.plugins, partial(self.open, source, options, read))
                return
            self.question = replace(asked, reading=reading, is_open=True)
            if not reading.asks:
                self.accept(mentions_doubts=True)

        self._session.loader.start(f"Reading {Path(source).name}", partial(_attempt, asked), finish)

    def reconsider(self) -> None:
        """Ask again about the tracks that are playing."""
        tracks = self._session.scene.tracks
        options = differences(TrackFile(file=tracks.file, starts_at=tracks.starts_at), tracks)
        self.open(self._session.name, options, always_asks=True)

    def mention_doubts(self) -> None:
        """For tracks that were opened without the dialog: on the command line, or by a scene file."""
        player = self._session.runner.timeline
        doubts = doubts_about(player.tracks, {}) if isinstance(player, Replay) else []
        if doubts:
            self._session.notifications.show(" ".join(doubts), actions={"Answer": self.reconsider})

    def answer(self, changes: Changes) -> None:
        """Read the tracks again with these too. An answer that is not allowed becomes the problem."""
        if not self.question:
            return
        options = {**self.question.options, **changes}
        try:
            with_changes(TrackFile(), options)
        except Flock3DError as error:
            refusal = Reading(problem=str(error), preview=self.question.reading.preview)
            self.question = replace(self.question, reading=refusal)
            return
        asked = self.question = replace(self.question, options=options)

        def finish(reading: Reading) -> None:
            preview = reading.preview or asked.reading.preview
            self.question = replace(asked, reading=reading._replace(preview=preview))

        self.loader.start("Reading", partial(_attempt, asked, Flock3DError), finish)

    def accept(self, mentions_doubts: bool = False) -> None:
        def on_opened() -> None:
            self._on_opened()
            if mentions_doubts:
                self.mention_doubts()

        question = self.question
        self.cancel()
        if question and question.reading.scene:
            if question.reading.warnings:
                self._session.notifications.show(question.reading.warnings)
            self._session.open(question.reading.scene, question.source, on_opened)

    def cancel(self) -> None:
        self.loader.cancel()
        self.question = None


def _attempt(question: Question, askable: type[Flock3DError] = TrackQuestion) -> Reading:
    """An error that no answer can mend is raised."""
    try:
        with collected_warnings() as warnings:
            scene = question.read(question.options)
    except askable as error:
        problem = error.reason if isinstance(error, TrackQuestion) else str(error)
        return Reading(problem=problem, preview=preview_table(question.source, question.settings))
    except Flock3DError:
        plugins = [] if is_tracks(question.source) else plugins_to_load(question.source)
        if not plugins:
            raise
        return Reading(plugins=plugins)
    if not scene.tracks.file:
        return Reading(scene, asks=False, warnings="\n".join(warnings))
    arrays = arrays_for(scene)
    is_answered = scene.tracks.file != str(user_path(question.source).absolute())  # by a scene file
    asks = question.is_open or (doubts_about(arrays, question.options) and not is_answered)
    preview = preview_table(scene.tracks.file, scene.tracks) if asks else None
    return Reading(scene, arrays, bool(asks), warnings="\n".join(warnings), preview=preview)
