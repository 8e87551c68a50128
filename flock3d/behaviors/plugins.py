"""Files of users' rules. Only `--plugin` ever runs one: a scene names behaviours, and never code."""

import linecache
import sys
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from flock3d.behaviors import registry
from flock3d.errors import Flock3DError
from flock3d.files import read_text

MOST_MEGABYTES = 10

_loaded: dict[Path, "Plugin"] = {}


@dataclass(frozen=True)
class Plugin:
    """It holds its text, so that a sweep's workers run the very same, on any machine."""

    path: Path
    source: str

    def run(self) -> None:
        """Unless it has been run as it is. If it fails, the rules are as they were."""
        if _loaded.get(self.path) == self:
            return
        before, file, module = registry.known(), str(self.path), ModuleType(f"flock3d_plugin_{self.path.stem}")
        module.__file__, sys.modules[module.__name__] = file, module
        sys.path += [str(self.path.parent)] * (str(self.path.parent) not in sys.path)  # as for any script
        try:
            exec(compile(self.source, file, "exec"), vars(module))
            if registry.known() is before:
                raise Flock3DError("it has no rule; put @flock3d.behavior above a function")
        except (Exception, SystemExit) as error:
            registry.restore(before)
            raise Flock3DError(f"cannot load {self.path.name}{_in_words(error, file)}") from error
        registry.restore(_without_those_gone(before, file))
        linecache.cache[file] = (len(self.source), None, self.source.splitlines(keepends=True), file)
        _loaded[self.path] = self


def load_plugin(path: Path) -> None:
    Plugin(path.absolute(), read_text(path, MOST_MEGABYTES)).run()


def loaded_plugins() -> tuple[Plugin, ...]:
    return tuple(_loaded.values())


def _without_those_gone(before: Mapping[str, registry.Behavior], file: str) -> Mapping[str, registry.Behavior]:
    """A rule that the file used to have, and has not defined again, was renamed or deleted."""
    its_own = {each for each in before.values() if each.function.__code__.co_filename == file}
    return {name: each for name, each in registry.known().items() if each not in its_own}


def _in_words(error: BaseException, file: str) -> str:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        return f", line {error.lineno}: {error.msg}"
    reason = str(error) if isinstance(error, Flock3DError) else f"{type(error).__name__}: {error}"
    return f", line {lines[-1]}: {reason}" if lines else f": {reason}"
