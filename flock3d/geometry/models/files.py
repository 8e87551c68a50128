"""Finding the model file that a setting names. This module is quick to import, unlike the readers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.core.files.reading import check_readable

GLTF_FORMATS = (".glb", ".gltf")
FORMATS = (*GLTF_FORMATS, ".obj", ".ply", ".stl")
MAX_MEGABYTES = 300  # of a model, or of any file that it refers to


def resolve_model(name: str, bundled: Mapping[str, Path]) -> Path:
    """The absolute path of a bundled model or a user's file, checked for its format and size."""
    path = bundled.get(name.lower(), user_path(name))
    if path.suffix.lower() not in FORMATS:
        raise Flock3DError(
            f"'{name}' is not a model: use one of {', '.join(bundled)}, or a file that ends in {', '.join(FORMATS)}"
        )
    check_readable(path, MAX_MEGABYTES)
    return path.absolute()


@contextmanager
def requiring_extra() -> Iterator[None]:
    """The decoders and the decimator are imported only for a model that needs them."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = 'install flock3d again with it, as in pip install ".[models]"'
        raise Flock3DError(f'the model needs {error.name}, which comes with the extra "models": {advice}') from error
