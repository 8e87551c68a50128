import numpy as np
import pytest

from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera


@pytest.fixture(scope="session")
def render(gl):
    """A function that draws a frame, and returns the pixels as (height, width, 3) integers."""
    renderer = Renderer(gl)

    def render(frame, camera=None, size=(320, 240), **options):
        renderer.draw(frame, camera or Camera.of_scene(frame.scene, size[0] / size[1]), size, **options)
        assert gl.error == "GL_NO_ERROR"
        return np.asarray(renderer.read_image(), int)

    return render
