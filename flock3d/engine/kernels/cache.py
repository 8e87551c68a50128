"""The disk cache for machine code. Damaged or stale code would crash the process, so each file has a checksum."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize

DIGEST_BYTES = 32


def store(path: Path, code: bytes, stamp: bytes = b"") -> None:
    """Failure only means compiling again next time. A partial write fails the checksum, so it need not be atomic."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(stamp + code) + code)


def load(path: Path, stamp: bytes = b"") -> bytes | None:
    """The cached code; None unless it is intact and was stored with this stamp."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    digest, code = content[:DIGEST_BYTES], content[DIGEST_BYTES:]
    return code if _digest(stamp + code) == digest else None


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


# A kernel inlines functions and freezes constants from any of the engine's files.
ENGINE_STAMP = _digest(b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))))


class KernelCache(caching.FunctionCache):
    """numba's cache notices only edits to a kernel's own file, and raises at every start once a file is damaged."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file: Any = _Overloads(Path(self.cache_path), function)


class _Overloads:
    """A file for each signature and processor. It stands in for numba's `IndexDataCacheFile`."""

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        source = Path(inspect.getfile(function))
        self._folder, self._name = folder, f"{source.stem}.{function.__name__}.{sys.implementation.cache_tag}"
        self._stamp = numba.__version__.encode() + ENGINE_STAMP + source.read_bytes()

    def load(self, key: Any) -> Any:
        code = load(self._path(key), self._stamp)
        return None if code is None else pickle.loads(code)

    def save(self, key: Any, compiled: Any) -> None:
        store(self._path(key), serialize.dumps(compiled), self._stamp)

    def _path(self, key: Any) -> Path:
        return self._folder / f"{self._name}.{_digest(repr(key).encode()).hex()[:16]}.bin"
