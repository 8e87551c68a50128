"""Reading model files, for creatures and scenery alike."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.files import check_readable, user_path

FORMATS = (".glb", ".gltf", ".obj", ".ply", ".stl")
MOST_MEGABYTES = 300


def model_file(name: str, bundled: Mapping[str, Path]) -> Path:
    """The file that a setting names, if it is there and may be a model."""
    path = bundled.get(name.lower(), user_path(name))
    if path.suffix.lower() not in FORMATS:
        names, endings = ", ".join(bundled), ", ".join(FORMATS)
        raise Flock3DError(f"'{name}' is not a model: use one of {names}, or a file that ends in {endings}")
    check_readable(path, MOST_MEGABYTES)
    return path.absolute()


@contextmanager
def needing_extra() -> Iterator[None]:
    """The decoders and the decimator are imported only for a model that needs them."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = 'in the checkout, pip install ".[models]"'
        raise Flock3DError(f'the model needs {error.name}, which comes with the extra "models": {advice}') from error
