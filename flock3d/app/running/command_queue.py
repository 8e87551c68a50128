"""The commands that wait for the next job."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.player import Player
from flock3d.scene.events.schedule import view_changes
from flock3d.scene.keys import Changes, with_changes
from flock3d.scene.settings import Scene

Command = Changes | Callable[[Player], None]  # settings by dotted key, or any other operation on the simulation


@dataclass(frozen=True)
class Seek:
    """A command with a type of its own, so that a newer seek can replace it in the queue."""

    time: float

    def __call__(self, sim: Player) -> None:
        sim.seek(self.time)


class CommandQueue:
    def __init__(self, commands: Iterable[Command] = ()) -> None:
        self._commands = list(commands)

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)

    def push(self, command: Command) -> None:
        if self._commands and _supersedes(command, self._commands[-1]):
            self._commands.pop()
        self._commands.append(command)

    @property
    def changes_the_flight(self) -> bool:
        return any(callable(command) or len(command) > len(view_changes(command)) for command in self)

    @property
    def may_fix_a_step(self) -> bool:
        """An empty change counts, since that is how a retry is asked for."""
        return self.changes_the_flight or {} in self._commands

    def applied_to(self, scene: Scene) -> Scene:
        """The scene with the changes of settings that wait here."""
        for command in self:
            if not callable(command):
                with suppress(Flock3DError):  # the simulation will report it
                    scene = with_changes(scene, command)
        return scene


def _supersedes(command: Command, earlier: Command) -> bool:
    """Of a slider or the timeline that is dragged during a long step, only the last value matters."""
    if callable(command) or callable(earlier):
        return isinstance(command, Seek) and isinstance(earlier, Seek)
    return command.keys() == earlier.keys()
