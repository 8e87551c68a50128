"""Whether the packages that draw are installed. They are left out where some have no wheel."""

from importlib.util import find_spec

from flock3d.core.errors import Flock3DError

DRAWING_MODULES = ("glfw", "imgui_bundle", "moderngl", "moderngl_window")


def missing_for_drawing() -> list[str]:
    return [name for name in DRAWING_MODULES if not find_spec(name)]


def check_drawing_is_installed() -> None:
    """Call before importing anything that draws."""
    missing = missing_for_drawing()
    if missing:
        raise Flock3DError(
            f"drawing needs packages that are not installed: {', '.join(missing)}. They come with flock3d on x86-64 "
            "Linux and Windows and on Apple silicon with macOS 14 or later, under Python 3.11 to 3.14. Elsewhere, "
            'pip install ".[draw]" in the checkout tries to build them, which takes a C++ compiler. '
            "`flock3d run`, `analyze` and `sweep` work without them."
        )
