"""A GPU to compute on: its memory, its kernels, and the one thread in which its context may be used."""

import os
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.errors import ContextError, DeviceError
from flock3d.engine.layouts.gpu import WORD, WORKGROUP_SIZE
from flock3d.engine.opengl.context import COMPUTE_VERSION, Context, new_context
from flock3d.engine.opengl.sources import set_uniforms, shader_source

SMALL_BUFFER_BYTES = 1 << 20  # smaller buffers are rounded up to a power of two, so that they can be reused
MAX_IDLE_ALLOCATIONS = 500  # a pooled buffer that is not reused within so many allocations is released
# OpenGL guarantees 8 of each. A formula needs three, and one for each table and each tree that it reads.
STORAGE_LIMITS = ("GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS", "GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS")

Result = TypeVar("Result")


class Kernel:
    """A compiled compute shader."""

    def __init__(self, gl: Context, source: str) -> None:
        self._gl = gl
        self._shader = gl.compute_shader(source)

    def run(self, threads: int, buffers: Sequence[moderngl.Buffer], **uniforms: Any) -> None:
        """Dispatch at least so many threads. The buffers are in the order of their bindings."""
        for binding, buffer in enumerate(buffers):
            buffer.bind_to_storage_buffer(binding)
        set_uniforms(self._shader, uniforms)
        self._shader.run(-(-threads // WORKGROUP_SIZE))
        self._gl.memory_barrier()

    def release(self) -> None:
        self._shader.release()


class Memory:
    """A buffer from a device's pool, uninitialised. It returns to the pool when the last reference to it is dropped."""

    def __init__(self, buffer: moderngl.Buffer, freed: deque[moderngl.Buffer]) -> None:
        self.buffer = buffer
        self._freed = freed

    def __del__(self) -> None:
        self._freed.append(self.buffer)  # this may run in any thread, so it must not call OpenGL

    def clear(self, words: int) -> None:
        """Zero the start of the buffer. Call this only in the device's thread."""
        self.buffer.write(bytes(WORD * words))


class _IdleBuffer(NamedTuple):
    buffer: moderngl.Buffer
    since: int  # the count of allocations when it returned to the pool


class Device:
    """An OpenGL context for computing, which is opened on first use.

    With a thread of its own, any thread may call its methods. Without one, only the thread that made it may.
    """

    def __init__(self, open: Callable[[], Context], draws_in: Context | None = None, has_thread: bool = True) -> None:
        self.draws_in = draws_in  # a renderer's context that can read this device's buffers
        self.traffic: Counter[str] = Counter()  # "dispatches", and bytes "sent" and "fetched"
        self._open = cache(open)
        self._thread = ThreadPoolExecutor(1, "flock3d-gpu") if has_thread else None
        self._owner = None if has_thread else threading.get_ident()
        self._context: Context | None = None
        self._kernels: dict[str, Kernel] = {}  # by source
        self._freed: deque[moderngl.Buffer] = deque()
        self._idle: list[_IdleBuffer] = []  # the oldest first
        self._allocations = 0

    def call(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Run a function in the device's thread. Calls to the device from inside it need no further switch."""
        if self._context and threading.get_ident() == self._owner:
            return work(*arguments)
        if self._thread:
            return self._thread.submit(self._with_context, work, *arguments).result()
        assert threading.get_ident() == self._owner
        return self._with_context(work, *arguments)

    def close(self, release_context: Callable[[], object]) -> None:
        """Wait for the work under way, and then call `release_context` in the device's thread."""
        if self._thread and self._context:
            self._thread.submit(release_context)
            self._thread.shutdown()

    def allocate(self, words: int) -> Memory:
        return self.call(self._allocate, WORD * words)

    def upload(self, values: NDArray[Any]) -> Memory:
        """Upload an array of 32-bit numbers to a new buffer."""
        return self.call(self._send, values)

    def download(self, memory: Memory, offset: int, words: int) -> NDArray[np.int32]:
        """Read words back, after waiting for all that was dispatched."""
        return self.call(self._fetch, memory, offset, words) if words else np.zeros(0, np.int32)

    def run(self, source: str, threads: int, memories: Sequence[Memory], **uniforms: Any) -> None:
        """Dispatch a kernel, compiling it on first use."""
        self.call(self._run, source, threads, memories, uniforms)

    def finish(self) -> None:
        """Wait for the GPU. Only then may another context read what was written."""
        self.call(lambda: self._gl.finish())

    @property
    def _gl(self) -> Context:
        assert self._context
        return self._context

    def _with_context(self, work: Callable[..., Result], *arguments: Any) -> Result:
        if not self._context:
            self._owner = threading.get_ident()
            try:
                gl = self._open()
            except ContextError:
                raise DeviceError("there is no OpenGL here; run `flock3d doctor` for advice") from None
            if gl.version_code < COMPUTE_VERSION:
                version = f"{gl.version_code / 100:.1f}"
                raise DeviceError(f"it needs the compute shaders of OpenGL 4.3, and this driver has {version}")
            self._staging = gl.buffer(reserve=SMALL_BUFFER_BYTES, dynamic=True)
            self._context = gl
        return work(*arguments)

    def _allocate(self, size: int) -> Memory:
        if size <= SMALL_BUFFER_BYTES:
            size = 1 << max(size - 1, 15).bit_length()
        self._allocations += 1
        while self._freed:
            self._idle.append(_IdleBuffer(self._freed.popleft(), self._allocations))
        while self._idle and self._idle[0].since < self._allocations - MAX_IDLE_ALLOCATIONS:
            self._idle.pop(0).buffer.release()
        for index in reversed(range(len(self._idle))):
            if self._idle[index].buffer.size == size:
                return Memory(self._idle.pop(index).buffer, self._freed)
        return Memory(self._new_buffer(size), self._freed)

    def _new_buffer(self, size: int) -> moderngl.Buffer:
        max_size = self._gl.info["GL_MAX_SHADER_STORAGE_BLOCK_SIZE"]
        if 0 < max_size < size:  # a limit above 2 GB is reported as a negative number
            raise DeviceError(
                f"it needs {size / 1e6:,.0f} MB of graphics memory in one piece, and this driver allows "
                f"{max_size / 1e6:,.0f}"
            )
        buffer = self._gl.buffer(reserve=size)
        self._check_errors()
        return buffer

    def _send(self, values: NDArray[Any]) -> Memory:
        memory = self.allocate(values.size)
        memory.buffer.write(np.ascontiguousarray(values))
        self.traffic["sent"] += values.nbytes
        return memory

    def _fetch(self, memory: Memory, offset: int, words: int) -> NDArray[np.int32]:
        """Read through a staging buffer, since a driver moves a buffer that the CPU reads out of the GPU's memory."""
        values = np.empty(words, np.int32)
        if self._staging.size < values.nbytes:
            self._staging.orphan(values.nbytes)
        self._gl.copy_buffer(self._staging, memory.buffer, values.nbytes, WORD * offset)
        self._check_errors()
        self._staging.read_into(values, values.nbytes)
        self.traffic["fetched"] += values.nbytes
        return values

    def _run(self, source: str, threads: int, memories: Sequence[Memory], uniforms: dict[str, Any]) -> None:
        max_blocks = min(self._gl.info[limit] for limit in STORAGE_LIMITS)
        if len(memories) > max_blocks:
            raise DeviceError(f"this scene needs {len(memories)} storage blocks, and this driver allows {max_blocks}")
        if source not in self._kernels:
            try:
                self._kernels[source] = Kernel(self._gl, source)
            except moderngl.Error as error:
                log = " ".join(str(error).replace("=", "").split())[:300]  # on one line, without its underlining
                raise DeviceError(f"the driver refuses one of its shaders ({log})") from error
        if threads:
            self._kernels[source].run(threads, [memory.buffer for memory in memories], **uniforms)
            self.traffic["dispatches"] += 1

    def _check_errors(self) -> None:
        error = self._gl.error
        if error == "GL_OUT_OF_MEMORY":
            raise DeviceError("there is too little graphics memory")
        if error != "GL_NO_ERROR":
            raise DeviceError(f"the driver reports {error}")


@cache
def kernel_source(name: str) -> str:
    return shader_source(f"{name}.comp")


_thread_device: ContextVar[Device | None] = ContextVar("device", default=None)
_process_device: dict[int, Device] = {}  # by process id, since a device's thread does not survive a fork


def current_device() -> Device:
    """The device that the gpu engine uses in this thread. By default it has a headless context of its own."""
    if os.getpid() not in _process_device:
        _process_device[os.getpid()] = Device(new_context)
    return _thread_device.get() or _process_device[os.getpid()]


@contextmanager
def use_device(chosen: Device) -> Iterator[None]:
    """Make a device the current one, for every thread."""
    previous = current_device()
    _process_device[os.getpid()] = chosen
    try:
        yield
    finally:
        _process_device[os.getpid()] = previous


@contextmanager
def use_drawing_context(gl: Context) -> Iterator[Device]:
    """Make this thread compute in the context that it draws in, so that both use the same buffers."""
    previous = _thread_device.get()
    shared = _device_for(gl)
    _thread_device.set(shared)
    try:
        yield shared
    finally:
        _thread_device.set(previous)


@cache
def _device_for(gl: Context) -> Device:
    return Device(lambda: gl, draws_in=gl, has_thread=False)
