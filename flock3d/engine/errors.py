"""The engine's errors. The engine imports nothing else of flock3d, so the layers above translate them."""


class FormulaError(BaseException):
    """A formula does something that cannot be vectorised over rows. The message says what to write instead.

    It is not an `Exception`, so that a formula's own `except` cannot swallow it and go on with another meaning.
    """


class NeighborLoopError(FormulaError):
    def __str__(self) -> str:
        return "it loops over neighbours, who are taken all at once by near.sum, near.mean, near.max or near.count"


class ContextError(RuntimeError):
    """No OpenGL context can be created. The message gives the drivers' reasons."""


class DeviceError(RuntimeError):
    """The GPU cannot run a kernel. The message is a clause that completes "the gpu engine cannot run: "."""


class VariableError(ValueError):
    """An environment variable has a value that is not allowed. The message names it."""
