"""The limits of a driver that offers only what OpenGL guarantees."""

import pytest

from flock3d.engine.errors import DeviceError
from flock3d.engine.opengl.device import STORAGE_LIMITS, Device, kernel_source

pytestmark = pytest.mark.gpu


@pytest.mark.parametrize("limit", STORAGE_LIMITS)
def test_a_kernel_with_more_storage_blocks_than_the_driver_allows_is_refused(gl, monkeypatch, limit):
    monkeypatch.setitem(gl.info, limit, 8)
    device, source = Device(lambda: gl, has_thread=False), kernel_source("engine/copy_rows")
    device.run(source, 0, [device.allocate(1)] * 8)
    with pytest.raises(DeviceError, match="needs 10 storage blocks, and this driver allows 8"):
        device.run(source, 0, [device.allocate(1)] * 10)
