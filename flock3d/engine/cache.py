"""The disk cache, for machine code and baked distance fields.

An entry's name is the hash of all that went into it. Its file starts with a checksum of that name and its content, so
one that is damaged, half written or copied from elsewhere is a miss. The cache can always be deleted.
"""

import hashlib
import os
import re
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from flock3d.engine.environment import cache_folder

DIGEST_BYTES = 32
MAX_BYTES = 500_000_000  # beyond this the entries that were written first are deleted
OWN_FILE = re.compile(r"[0-9a-f]{64}\.(entry|[0-9a-f]{32})")  # the user's choice of folder may hold other files


_activities: list[str] = []  # of the entries that any thread is making now


def current_activity() -> str:
    """What a missing entry is keeping some thread busy with, or ""."""
    return "".join(_activities[-1:])


def cached(make: Callable[[], bytes], *inputs: str | bytes, activity: str = "") -> bytes:
    """What `make` returns, which must depend on nothing but the inputs. `activity` tells a user what it does."""
    key = hashlib.sha256()
    for each in inputs:
        key.update(hashlib.sha256(each.encode() if isinstance(each, str) else each).digest())
    path = cache_folder() / f"{key.hexdigest()}.entry"
    content = _read(path)
    if content is None:
        _activities.append(activity)
        try:
            content = make()
        finally:
            _activities.remove(activity)
        with suppress(OSError):  # a read-only or full cache only means making it again next time
            _write(path, content)
            _prune(path.parent)
    return content


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()


def _read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[DIGEST_BYTES:]
    return content if stored[:DIGEST_BYTES] == _checksum(path, content) else None


def _write(path: Path, content: bytes) -> None:
    """Atomically, since another process may be reading or writing the same entry.

    `draft_file` would not do: it names a draft by process, and two threads may make one entry at once.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        temporary.write_bytes(_checksum(path, content) + content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    entries = [(each.stat(), each.path) for each in os.scandir(folder) if OWN_FILE.fullmatch(each.name)]
    total = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            Path(path).unlink(missing_ok=True)
