"""Loading files of users' rules. One runs only when the user asks: a scene names behaviours, and never holds code."""

import hashlib
import importlib
import linecache
import sys
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from flock3d.behaviors.definitions import OBSERVABLE, RULE, Definitions, set_user_definitions, user_definitions
from flock3d.behaviors.rule import digest_of
from flock3d.core.errors import Flock3DError
from flock3d.core.files.reading import read_text
from flock3d.engine.errors import FormulaError

MAX_MEGABYTES = 10


@dataclass(frozen=True)
class Plugin:
    """A plugin with its source, so that a sweep's workers run the same code on any machine."""

    path: Path
    source: str

    def run(self) -> None:
        """Register what it defines, unless it and its local imports are unchanged. A failure registers nothing."""
        earlier = _loaded.get(self.path)
        if earlier and earlier.plugin == self and all(each.is_current for each in earlier.imports):
            return
        for each in earlier.imports if earlier else ():
            sys.modules.pop(each.name, None)
        before = user_definitions()
        file = str(self.path)
        try:
            imports = self._execute()
            defined = {key: each for key, each in user_definitions().items() if each is not before.get(key)}
            if not defined:
                raise Flock3DError("it has no rule; put @flock3d.behavior or @flock3d.observable above a function")
            self._check_observables(defined)
        except (Exception, FormulaError, SystemExit) as error:
            set_user_definitions(before)
            raise Flock3DError(f"cannot load {self.path.name}{_describe(error, file)}") from error
        stale = [each for each in before.values() if each.function.__code__.co_filename == file]
        set_user_definitions({key: each for key, each in user_definitions().items() if each not in stale})
        linecache.cache[file] = (len(self.source), None, self.source.splitlines(keepends=True), file)
        _loaded[self.path] = _Loaded(self, imports, defined)

    def _check_observables(self, defined: Definitions) -> None:
        """One plugin's column must not silently take the place of another's."""
        for path, other in _loaded.items():
            for key in defined.keys() & other.definitions.keys():
                if key.kind == OBSERVABLE and path != self.path:
                    raise Flock3DError(f"{path.name} has an {key} too; give one of them another name")

    def _execute(self) -> tuple["_Import", ...]:
        """Run the source, and return the modules that it imported from its own folder."""
        folder = self.path.parent
        module = ModuleType(f"flock3d_plugin_{self.path.stem}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        if str(folder) not in sys.path:  # as for any script
            sys.path.append(str(folder))
        importlib.invalidate_caches()
        before = set(sys.modules)
        writes_bytecode = not sys.dont_write_bytecode
        sys.dont_write_bytecode = True  # a .pyc would pass as current after an edit within the same second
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
    definitions: Definitions


_loaded: dict[Path, _Loaded] = {}


def load_plugin(path: Path) -> None:
    Plugin(path.absolute(), read_text(path, MAX_MEGABYTES)).run()


def run_only(plugins: tuple[Plugin, ...]) -> None:
    """Run these, and forget any others, which a cluster's worker may have from an earlier sweep."""
    for path in _loaded.keys() - {plugin.path for plugin in plugins}:
        _loaded.pop(path, None)
    for plugin in plugins:
        plugin.run()


def loaded_plugins() -> tuple[Plugin, ...]:
    return tuple(each.plugin for each in _loaded.values())


def rules_in_file(path: Path) -> tuple[str, ...]:
    return tuple(key.name for key in _loaded[path].definitions if key.kind == RULE)


def definitions_outside_plugins() -> Definitions:
    """Those of a script, a notebook or a module that one imports."""
    in_plugins = [each for loaded in _loaded.values() for each in loaded.definitions.values()]
    return {key: each for key, each in user_definitions().items() if each not in in_plugins}


def imports_of(plugin: Plugin) -> list[Path]:
    """The files of the modules that it imports from its own folder."""
    return [each.path for each in _loaded[plugin.path].imports]


def plugin_digests(plugins: Iterable[Plugin] | None = None) -> dict[str, str]:
    """The SHA-256 of each plugin and local import, by its path in the plugin's folder. By default, of all loaded."""
    digests: dict[str, str] = {}
    for plugin in loaded_plugins() if plugins is None else plugins:
        imports = _loaded[plugin.path].imports
        files = {each.path.relative_to(plugin.path.parent).as_posix(): each.digest for each in imports}
        for name, digest in ({plugin.path.name: digest_of(plugin.source)} | files).items():
            digests[name if name not in digests else f"{name} ({len(digests) + 1})"] = digest
    return digests


def _imported_from(folder: Path, before: set[str]) -> tuple[_Import, ...]:
    """The new modules that are in the folder, but not those of a virtual environment there."""
    imports = []
    for name in sorted(sys.modules.keys() - before):
        file = getattr(sys.modules[name], "__file__", None) or ""
        top = name.partition(".")[0]
        is_local = Path(file) == folder / f"{top}.py" or Path(file).is_relative_to(folder / top)
        if is_local and top != __name__.partition(".")[0]:
            imports.append(_Import(name, Path(file), _digest(Path(file))))
    return tuple(imports)


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _describe(error: BaseException, file: str) -> str:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        advice = "; check the spaces at the start of that line" if isinstance(error, IndentationError) else ""
        return f", line {error.lineno}: {error.msg}{advice}"
    reason = str(error) if isinstance(error, Flock3DError) else f"{type(error).__name__}: {error}"
    return f", line {lines[-1]}: {reason}" if lines else f": {reason}"
