"""Making a first file of rules, and loading one that the user opens."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from flock3d.app.editing.files.reloading import PluginReloader
from flock3d.app.editing.session import Session
from flock3d.app.other_programs import open_in_text_editor
from flock3d.behaviors.plugins import MAX_MEGABYTES, rules_in_file
from flock3d.behaviors.registry import registered
from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists
from flock3d.core.files.reading import check_readable
from flock3d.core.files.writing import atomic_write
from flock3d.scene.usage import switch_for

CAUTION = (
    "Loading its rules runs it, and it can then do anything that you can on this computer. Load it only if you trust "
    "whoever wrote it."
)
EXAMPLE = '''\
# A rule of your own. Change it and save it, and the flock follows at once.
import flock3d


@flock3d.behavior
def {name}(bird, height=6.0, strength=1.0):  # each of these numbers gets a slider
    """Fly at one height."""
    up = flock3d.vec(0, 1, 0)  # x, y and z, with y pointing up
    too_low = height - bird.position.y  # in metres; below 0 if the bird is too high
    push = strength * too_low * up

    # To try one of these, delete the # and the space before its word "push".
    # push = strength * flock3d.vec(5, 0, 0)  # a wind
    # push = -strength * bird.position  # back to the middle of the ground

    near = bird.neighbors(radius=5)  # the birds within 5 metres
    # push = strength * near.count * up  # the more crowded, the higher

    return push  # every bird is pushed this way, as well as by the other rules
'''


class RuleFiles:
    def __init__(self, session: Session, reloader: PluginReloader) -> None:
        self._session = session
        self._reloader = reloader

    def create(self) -> None:
        """Write the example in the working folder, switch it on, and open it for editing."""
        with self._session.notifications.catching_errors():
            names = (f"my_rule_{number}" if number > 1 else "my_rule" for number in itertools.count(1))
            name = next(each for each in names if each not in registered() and not exists(Path(f"{each}.py")))
            path = Path(f"{name}.py").absolute()
            with atomic_write(path) as draft:
                draft.write_text(EXAMPLE.format(name=name), "utf-8")
            self._load(path)
            where = "is open in your text editor" if open_in_text_editor(path) else "is ready to open in a text editor"
            self._session.notifications.show(f"Your rule is on. {path} {where}. Save it, and the flock follows.")

    def offer_to_load(self, path: Path) -> None:
        check_readable(path, MAX_MEGABYTES)
        if self._session.is_replay:
            raise Flock3DError(f"{path.name} is a program, and no rule acts on recorded tracks. Open a scene first.")
        actions = {"Load it": partial(self._load, path.absolute())}
        self._session.notifications.show(f"{path.name} is a program. {CAUTION}", actions=actions)

    def offer_for_scene(self, plugins: Sequence[Path], open_scene: Callable[[], object]) -> None:
        """One at a time, since the others may only be modules that the first imports."""

        def load_and_open() -> None:
            self._reloader.load(plugins[0])
            open_scene()

        text = f"This scene needs the rules in {plugins[0]}, which is a program. {CAUTION}"
        self._session.notifications.show(text, actions={"Load it": load_and_open})

    def _load(self, path: Path) -> None:
        self._reloader.load(path)
        if not self._session.is_replay:
            self._session.change(dict(map(switch_for, rules_in_file(path))))
