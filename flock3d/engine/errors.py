"""What the engine raises. It imports nothing of flock3d, so the floors above translate these into their own errors."""


class ContextError(RuntimeError):
    """No OpenGL context can be created. The message gives the drivers' reasons."""


class DeviceError(RuntimeError):
    """The GPU cannot run a kernel. The message is the reason, as a clause."""
