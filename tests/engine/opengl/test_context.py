import sys
from types import SimpleNamespace

import moderngl
import pytest

from flock3d.engine.errors import ContextError
from flock3d.engine.opengl import context

BARRED = "eglInitialize failed (0x3001)"
TOO_OLD = "Requested OpenGL version 330, got version 210"


@pytest.fixture
def open_on_server(monkeypatch):
    """Opens a context on a Linux server whose EGL devices fail with these errors, or work where there is None."""

    def open_on_server(devices, display=""):
        def create_context(require, standalone, backend=None, device_index=0):
            if backend is None:
                return "the default backend"
            if device_index >= len(devices):
                raise Exception(f"requested device index {device_index}, but found {len(devices)} devices")
            if devices[device_index]:
                raise Exception(devices[device_index])
            return f"device {device_index}"

        monkeypatch.setattr(moderngl, "create_context", create_context)
        monkeypatch.setattr(context, "egl_device_count", lambda: len(devices))
        monkeypatch.setattr(context, "sys", SimpleNamespace(platform="linux"))
        monkeypatch.setenv("DISPLAY", display)
        return context.new_context()

    return open_on_server


def test_every_egl_device_is_tried_whatever_its_error_says_and_then_the_display(open_on_server):
    assert open_on_server([None, None]) == "device 0"
    assert open_on_server([BARRED, TOO_OLD, "some other error", None], ":7") == "device 3"
    assert open_on_server([BARRED, BARRED], ":7") == "the default backend"
    assert open_on_server([], ":7") == "the default backend"


def test_the_error_gives_each_distinct_reason_once(open_on_server):
    with pytest.raises(ContextError) as caught:
        open_on_server([BARRED, TOO_OLD, BARRED])
    assert str(caught.value) == f"{BARRED}; {TOO_OLD}"
    with pytest.raises(ContextError, match=r"found 0 devices$"):
        open_on_server([])


@pytest.mark.skipif(sys.platform != "linux", reason="EGL is used only on Linux")
def test_egl_lists_its_devices_and_a_missing_library_lists_none(gl, monkeypatch, tmp_path):
    assert context.egl_device_count() >= 1
    monkeypatch.setenv("GLCONTEXT_LINUX_LIBEGL", str(tmp_path / "missing.so"))
    assert context.egl_device_count() == 0
