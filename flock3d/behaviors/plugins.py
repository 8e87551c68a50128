"""Files of users' rules. Only `--plugin` ever runs one: a scene names behaviours, and never code."""

import hashlib
import importlib
import linecache
import sys
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from flock3d.behaviors import registry
from flock3d.core.errors import Flock3DError
from flock3d.core.files import read_text
from flock3d.engine.ir import FormulaError

MOST_MEGABYTES = 10


@dataclass(frozen=True)
class Plugin:
    """It holds its text, so that a sweep's workers run the very same, on any machine."""

    path: Path
    source: str

    def run(self) -> None:
        """Unless it has been run as it and the modules beside it are. If it fails, the rules are as they were."""
        earlier = _loaded.get(self.path)
        if earlier and earlier.plugin == self and all(each.is_current for each in earlier.imports):
            return
        for each in earlier.imports if earlier else ():
            sys.modules.pop(each.name, None)
        before, file = registry.known(), str(self.path)
        try:
            imports = self._execute()
            if registry.known() is before:
                raise Flock3DError("it has no rule; put @flock3d.behavior above a function")
        except (Exception, FormulaError, SystemExit) as error:
            registry.restore(before)
            raise Flock3DError(f"cannot load {self.path.name}{_in_words(error, file)}") from error
        registry.restore(_without_those_gone(before, file))
        linecache.cache[file] = (len(self.source), None, self.source.splitlines(keepends=True), file)
        rules = tuple(name for name, each in registry.known().items() if each is not before.get(name))
        _loaded[self.path] = _Loaded(self, imports, rules)

    def _execute(self) -> tuple["_Import", ...]:
        """Returns the modules that it imported from its own folder."""
        folder, module = self.path.parent, ModuleType(f"flock3d_plugin_{self.path.stem}")
        module.__file__, sys.modules[module.__name__] = str(self.path), module
        sys.path += [str(folder)] * (str(folder) not in sys.path)  # as for any script
        importlib.invalidate_caches()
        before, writes_bytecode = set(sys.modules), not sys.dont_write_bytecode
        sys.dont_write_bytecode = True  # Python would take it for current after an edit within the same second
        try:
            exec(compile(self.source, str(self.path), "exec"), vars(module))
        except BaseException:
            for each in _imported_from(folder, before):
                del sys.modules[each.name]
            raise
        finally:
            sys.dont_write_bytecode = not writes_bytecode
        return _imported_from(folder, before)


class _Import(NamedTuple):
    name: str
    path: Path
    digest: str

    @property
    def is_current(self) -> bool:
        return self.path.is_file() and _digest(self.path) == self.digest


class _Loaded(NamedTuple):
    plugin: Plugin
    imports: tuple[_Import, ...]
    rules: tuple[str, ...]


_loaded: dict[Path, _Loaded] = {}


def load_plugin(path: Path) -> None:
    Plugin(path.absolute(), read_text(path, MOST_MEGABYTES)).run()


def loaded_plugins() -> tuple[Plugin, ...]:
    return tuple(each.plugin for each in _loaded.values())


def rules_of(plugin: Plugin) -> tuple[str, ...]:
    return _loaded[plugin.path].rules


def imports_of(plugin: Plugin) -> list[Path]:
    """The files of the modules that it imports from its own folder."""
    return [each.path for each in _loaded[plugin.path].imports]


def plugin_digests(plugins: Iterable[Plugin] | None = None) -> dict[str, str]:
    """The SHA-256 of some plugins or of all, and of what they import from their folders, by name within those."""
    digests: dict[str, str] = {}
    for plugin in loaded_plugins() if plugins is None else plugins:
        imports = _loaded[plugin.path].imports
        files = {each.path.relative_to(plugin.path.parent).as_posix(): each.digest for each in imports}
        for name, digest in ({plugin.path.name: registry.digest_of(plugin.source)} | files).items():
            digests[name if name not in digests else f"{name} ({len(digests) + 1})"] = digest
    return digests


def _imported_from(folder: Path, before: set[str]) -> tuple[_Import, ...]:
    """Not those of an environment that lies in the folder, whose names lead elsewhere."""
    imports = []
    for name in sorted(sys.modules.keys() - before):
        file, top = getattr(sys.modules[name], "__file__", None) or "", name.partition(".")[0]
        is_local = Path(file) == folder / f"{top}.py" or Path(file).is_relative_to(folder / top)
        if is_local and top != __name__.partition(".")[0]:
            imports.append(_Import(name, Path(file), _digest(Path(file))))
    return tuple(imports)


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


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
