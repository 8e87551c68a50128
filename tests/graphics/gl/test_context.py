from types import SimpleNamespace

import moderngl
import pytest

from flock3d.engine.errors import ContextError
from flock3d.engine.opengl import context


@pytest.fixture
def open_on(monkeypatch):
    """Opens a context on a server whose EGL devices fail in these ways, or work where there is None."""

    def open_on(devices, display=""):
        def create_context(require, standalone, backend=None, device_index=0):
            if backend is None:
                return "the default backend"
            if device_index >= len(devices):
                raise Exception(f"requested device index {device_index}, but found {len(devices)} devices")
            if devices[device_index]:
                raise Exception(devices[device_index])
            return f"device {device_index}"

        monkeypatch.setattr(moderngl, "create_context", create_context)
        monkeypatch.setattr(context, "sys", SimpleNamespace(platform="linux"))
        monkeypatch.setenv("DISPLAY", display)
        return context.new_context()

    return open_on


def test_each_egl_device_is_tried_and_then_the_display(open_on):
    barred = "eglInitialize failed (0x3001)"
    old = "Requested OpenGL version 330, got version 210"
    assert open_on([None, None]) == "device 0"
    assert open_on([barred, old, None], ":7") == "device 2"
    assert open_on([barred, barred], ":7") == "the default backend"
    assert open_on(["libEGL.so not loaded"], ":7") == "the default backend"
    with pytest.raises(ContextError, match=r"^eglInitialize failed \(0x3001\); requested .* 2 devices$"):
        open_on([barred, barred])
