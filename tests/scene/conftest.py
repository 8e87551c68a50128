import pytest

from flock3d import load_scene


@pytest.fixture
def load_file(tmp_path):
    """Loads a scene from a file with the given text or bytes. Its name has a space and an accent."""

    def load(content):
        path = tmp_path / "my scène.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_scene(path)

    return load
