"""The bytes of a glTF file, put as trimesh can read them: GLB's chunks apart, and sparse accessors written out."""

import base64
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.formats.models.assets import Assets

GLB_HEAD = struct.Struct("<4sIII4s")  # the file's, and that of its JSON chunk
CHUNK_HEAD = struct.Struct("<I4s")
COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}

Tree = dict[str, Any]


def unpacked(data: bytes, assets: Assets) -> Tree:
    """The tree of a glTF or GLB file. A GLB's binary chunk becomes a buffer like any other, held by the assets."""
    is_binary = data.startswith(b"glTF")
    end = GLB_HEAD.size + GLB_HEAD.unpack_from(data)[3] if is_binary else len(data)
    tree: Tree = json.loads(data[GLB_HEAD.size * is_binary : end])
    if end < len(data):
        chunk = assets.hold(data[end + CHUNK_HEAD.size :])
        for buffer in tree.get("buffers", []):
            buffer.setdefault("uri", chunk)
    return tree


def make_dense(accessor: Tree, tree: Tree, assets: Assets) -> None:
    """Give a sparse accessor a buffer of its own, with its replacements made."""
    sparse = accessor.pop("sparse", None)
    if sparse is None:
        return
    kind, width = COMPONENTS[accessor["componentType"]], WIDTHS[accessor["type"]]
    values = np.zeros((accessor["count"], width), kind)
    if "bufferView" in accessor:
        values[:] = _array(accessor, kind, values.shape, tree, assets)
    index_kind = COMPONENTS[sparse["indices"]["componentType"]]
    rows = _array(sparse["indices"], index_kind, (sparse["count"], 1), tree, assets)[:, 0]
    values[rows] = _array(sparse["values"], kind, (sparse["count"], width), tree, assets)
    accessor |= {"bufferView": len(tree["bufferViews"]), "byteOffset": 0}
    tree["bufferViews"].append({"buffer": len(tree["buffers"]), "byteLength": values.nbytes})
    tree["buffers"].append({"uri": assets.hold(values.tobytes()), "byteLength": values.nbytes})


def _array(place: Tree, kind: str, shape: tuple[int, ...], tree: Tree, assets: Assets) -> NDArray[Any]:
    """The rows that begin at a place in a buffer view. numpy refuses those that would run past its end."""
    view = tree["bufferViews"][place["bufferView"]]
    start, size = view.get("byteOffset", 0), np.dtype(kind).itemsize
    data = memoryview(_bytes_of(tree["buffers"][view["buffer"]], assets))[start : start + view["byteLength"]]
    strides = (view.get("byteStride", shape[1] * size), size)
    # Of an empty buffer numpy checks no bounds, so it is given one byte, which is too few.
    return np.ndarray(shape, kind, data or b"\0", place.get("byteOffset", 0), strides)


def _bytes_of(buffer: Tree, assets: Assets) -> bytes:
    """It is read once, however many accessors use it."""
    _, is_embedded, text = buffer["uri"].partition("base64,")
    data = base64.b64decode(text) if is_embedded else assets.get(buffer["uri"])
    buffer["uri"] = assets.hold(data)
    return data
