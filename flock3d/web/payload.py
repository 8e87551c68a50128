"""All that a page carries, as one compressed text. `viewer/payload.js` unpacks it.

Users' text travels only in here, so none of it can be taken for markup.
"""

import base64
import json
import struct
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

ALIGNMENT = 8  # bytes, so that any typed array can be a view of the buffer
GZIP_FORMAT = 16 + zlib.MAX_WBITS


def pack(content: Mapping[str, Any]) -> str:
    """`content` is JSON, in which bytes and numpy arrays may stand. They become typed arrays, flat and in C order."""
    buffer = bytearray()

    def reference(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, bytes | np.ndarray):
            raise TypeError(f"a page cannot carry a {type(value).__name__}")
        array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.ascontiguousarray(value)
        buffer.extend(bytes(-len(buffer) % ALIGNMENT))
        found = {"$array": array.dtype.name, "offset": len(buffer), "length": array.size}
        # The bytes of equal significance go together, which compresses numbers far better.
        buffer.extend(array.reshape(-1).view(np.uint8).reshape(-1, array.itemsize).T.tobytes())
        return found

    header = json.dumps(content, default=reference, separators=(",", ":"), allow_nan=False).encode()
    header += b" " * (-(4 + len(header)) % ALIGNMENT)
    # Noisy numbers have many short matches by chance, which cost more than they save, and this strategy ignores.
    compressor = zlib.compressobj(wbits=GZIP_FORMAT, memLevel=9, strategy=zlib.Z_FILTERED)
    packed = compressor.compress(struct.pack("<I", len(header)) + header + buffer) + compressor.flush()
    return base64.b64encode(packed).decode()
