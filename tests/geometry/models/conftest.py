import pytest

from flock3d.scene.creatures import load_model
from flock3d.scene.settings.model import Model


@pytest.fixture
def load(tmp_path):
    """Writes files into a folder, loads the first as a creature, and returns its levels of detail."""

    def load(files, **settings):
        for name, content in files.items():
            path = tmp_path / "mon modèle" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_model(Model(path=str(tmp_path / "mon modèle" / next(iter(files))), **settings)).levels

    return load
