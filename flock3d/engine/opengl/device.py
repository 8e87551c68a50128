"""A GPU to compute on: its memory, its kernels, and the one thread in which its context may be used."""

import os
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.errors import ContextError, DeviceError
from flock3d.engine.opengl.context import TO_COMPUTE, Context, new_context
from flock3d.engine.opengl.sources import set_uniforms, shader_source

GROUP = 64  # threads; the local size of every kernel
SMALL = 1 << 20  # bytes; smaller buffers come in powers of two, so that they fit again
IDLE_FOR = 500  # allocations, after which a buffer that nobody has wanted is given back
# OpenGL promises 8 of each. A formula takes three, and one for each table and each tree that it reads.
STORAGE_LIMITS = ("GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS", "GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS")

Result = TypeVar("Result")


class Kernel:
    def __init__(self, gl: Context, source: str) -> None:
        self._gl, self._shader = gl, gl.compute_shader(source)

    def run(self, threads: int, buffers: Sequence[moderngl.Buffer], **uniforms: Any) -> None:
        """The buffers are in the order of their bindings."""
        for binding, buffer in enumerate(buffers):
            buffer.bind_to_storage_buffer(binding)
        set_uniforms(self._shader, uniforms)
        self._shader.run(-(-threads // GROUP))
        self._gl.memory_barrier()

    def release(self) -> None:
        self._shader.release()


class Memory:
    """A buffer, with anything in it to begin with. When nobody holds it, the device uses it again."""

    def __init__(self, buffer: moderngl.Buffer, freed: deque[moderngl.Buffer]) -> None:
        self.buffer, self._freed = buffer, freed

    def __del__(self) -> None:
        self._freed.append(self.buffer)  # this may be any thread


class Device:
    """Any thread may call its methods. It runs them in its own, or in the one that it was made in if it has none."""

    def __init__(self, open: Callable[[], Context], draws_in: Context | None = None, has_thread: bool = True) -> None:
        """`draws_in` is a context that can see its buffers."""
        self.draws_in = draws_in
        self.traffic: Counter[str] = Counter()  # "dispatches", and bytes "sent" and "fetched"
        self._open, self._thread = cache(open), ThreadPoolExecutor(1, "flock3d-gpu") if has_thread else None
        self._owner = None if has_thread else threading.get_ident()
        self._context: Context | None = None
        self._kernels: dict[str, Kernel] = {}
        self._freed: deque[moderngl.Buffer] = deque()
        self._idle: list[tuple[moderngl.Buffer, int]] = []  # and since which allocation
        self._allocations = 0

    def do(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Several calls inside one piece of work spare the changes of thread."""
        if self._context and threading.get_ident() == self._owner:
            return work(*arguments)
        if self._thread:
            return self._thread.submit(self._in_own_thread, work, *arguments).result()
        assert threading.get_ident() == self._owner
        return self._in_own_thread(work, *arguments)

    def close(self, let_go: Callable[[], object]) -> None:
        """Waits for the work under way. `let_go` gives up the context."""
        if self._thread and self._context:
            self._thread.submit(let_go)
            self._thread.shutdown()

    def memory(self, words: int) -> Memory:
        return self.do(self._memory, 4 * words)

    def send(self, values: NDArray[Any]) -> Memory:
        def send() -> Memory:
            memory = self.memory(values.size)
            memory.buffer.write(np.ascontiguousarray(values))
            self.traffic["sent"] += values.nbytes
            return memory

        return self.do(send)

    def fetch(self, memory: Memory, first: int, words: int) -> NDArray[np.int32]:
        """It waits for all that was dispatched."""
        return self.do(self._fetch, memory, first, words) if words else np.zeros(0, np.int32)

    def run(self, source: str, threads: int, memories: Sequence[Memory], **uniforms: Any) -> None:
        """Dispatch a kernel, which is compiled when it is first wanted."""
        self.do(self._run, source, threads, memories, uniforms)

    def finish(self) -> None:
        """Only then may another context read what was written."""
        self.do(lambda: self._gl.finish())

    @property
    def _gl(self) -> Context:
        assert self._context
        return self._context

    def _in_own_thread(self, work: Callable[..., Result], *arguments: Any) -> Result:
        if not self._context:
            self._owner = threading.get_ident()
            try:
                gl = self._open()
            except ContextError:
                raise DeviceError("there is no OpenGL here, on which `flock3d doctor` gives advice") from None
            if gl.version_code < TO_COMPUTE:
                version = f"{gl.version_code / 100:.1f}"
                raise DeviceError(f"it needs the compute shaders of OpenGL 4.3, and this driver has {version}")
            self._context, self._staging = gl, gl.buffer(reserve=SMALL, dynamic=True)
        return work(*arguments)

    def _memory(self, size: int) -> Memory:
        size = size if size > SMALL else 1 << max(size - 1, 15).bit_length()
        self._allocations += 1
        while self._freed:
            self._idle.append((self._freed.popleft(), self._allocations))
        while self._idle and self._idle[0][1] < self._allocations - IDLE_FOR:
            self._idle.pop(0)[0].release()
        for place in reversed(range(len(self._idle))):
            if self._idle[place][0].size == size:
                return Memory(self._idle.pop(place)[0], self._freed)
        return Memory(self._new_buffer(size), self._freed)

    def _new_buffer(self, size: int) -> moderngl.Buffer:
        largest = self._gl.info["GL_MAX_SHADER_STORAGE_BLOCK_SIZE"]
        if 0 < largest < size:  # more than 2 GB comes back negative
            raise DeviceError(
                f"it needs {size / 1e6:,.0f} MB of graphics memory in one piece, and this driver allows "
                f"{largest / 1e6:,.0f}"
            )
        buffer = self._gl.buffer(reserve=size)
        self._check()
        return buffer

    def _fetch(self, memory: Memory, first: int, words: int) -> NDArray[np.int32]:
        """By way of a copy, since a driver moves a buffer that the processor reads out of the GPU's own memory."""
        values = np.empty(words, np.int32)
        if self._staging.size < values.nbytes:
            self._staging.orphan(values.nbytes)
        self._gl.copy_buffer(self._staging, memory.buffer, values.nbytes, 4 * first)
        self._check()
        self._staging.read_into(values, values.nbytes)
        self.traffic["fetched"] += values.nbytes
        return values

    def _run(self, source: str, threads: int, memories: Sequence[Memory], uniforms: dict[str, Any]) -> None:
        most = min(self._gl.info[limit] for limit in STORAGE_LIMITS)
        if len(memories) > most:
            raise DeviceError(f"this scene needs {len(memories)} storage blocks, and this driver allows {most}")
        if source not in self._kernels:
            try:
                self._kernels[source] = Kernel(self._gl, source)
            except moderngl.Error as error:
                said = " ".join(str(error).replace("=", "").split())[:300]
                raise DeviceError(f"the driver refuses one of its shaders ({said})") from error
        if threads:
            self._kernels[source].run(threads, [each.buffer for each in memories], **uniforms)
            self.traffic["dispatches"] += 1

    def _check(self) -> None:
        if (error := self._gl.error) != "GL_NO_ERROR":
            reason = "there is too little graphics memory"
            raise DeviceError(reason if error == "GL_OUT_OF_MEMORY" else f"the driver reports {error}")


@cache
def kernel_source(name: str) -> str:
    return shader_source(f"{name}.comp")


_in_this_thread: ContextVar[Device | None] = ContextVar("device", default=None)
_of_process: dict[int, Device] = {}


def device() -> Device:
    """The one that a run steps on now."""
    if os.getpid() not in _of_process:  # threads do not survive a fork
        _of_process[os.getpid()] = Device(new_context)
    return _in_this_thread.get() or _of_process[os.getpid()]


@contextmanager
def computing_on(chosen: Device) -> Iterator[None]:
    """For every thread."""
    before, _of_process[os.getpid()] = device(), chosen
    try:
        yield
    finally:
        _of_process[os.getpid()] = before


@contextmanager
def computing_in(gl: Context) -> Iterator[Device]:
    """While this thread both steps and draws, it does so in one context."""
    before = _in_this_thread.get()
    _in_this_thread.set(shared := _device_in(gl))
    try:
        yield shared
    finally:
        _in_this_thread.set(before)


@cache
def _device_in(gl: Context) -> Device:
    return Device(lambda: gl, draws_in=gl, has_thread=False)
