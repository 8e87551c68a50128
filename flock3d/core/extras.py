"""Optional dependencies: which modules each extra provides, and the error when one is missing."""

from importlib.util import find_spec
from typing import Literal, NamedTuple

from flock3d.core.errors import Flock3DError


class Extra(NamedTuple):
    modules: tuple[str, ...]
    advice: str = ""


ExtraName = Literal["cluster", "draw", "trackers", "usd"]

EXTRAS: dict[ExtraName, Extra] = {
    "cluster": Extra(("distributed",)),
    "draw": Extra(
        ("glfw", "imgui_bundle", "moderngl", "moderngl_window"),
        "It comes with flock3d on x86-64 Linux and Windows and on Apple silicon with macOS 14 or later, under Python "
        "3.11 to 3.14. Elsewhere pip builds it, which takes a C++ compiler. "
        "`flock3d run`, `analyze` and `sweep` work without it.",
    ),
    "trackers": Extra(("h5py", "pyproj")),
    "usd": Extra(("pxr",)),
}


def missing(extra: ExtraName, *modules: str) -> list[str]:
    """Which of `modules` are not installed. By default all of the extra's modules are checked."""
    return [name for name in modules or EXTRAS[extra].modules if not find_spec(name)]


def require(extra: ExtraName, purpose: str, *modules: str, error: type[Exception] = Flock3DError) -> None:
    """Call this before importing from an extra. `purpose` is the subject of the message, such as "drawing"."""
    absent = missing(extra, *modules)
    if absent:
        install = f'install flock3d again with it, as in pip install ".[{extra}]" or uv run --extra {extra} flock3d'
        message = f'{purpose} needs the extra "{extra}" ({", ".join(absent)} not installed): {install}'
        raise error(". ".join(filter(None, (message, EXTRAS[extra].advice))))
