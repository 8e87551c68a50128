"""The numbers and pictures of a glTF file. pygltflib parses it, and leaves them as bytes."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pygltflib import GLTF2

from flock3d.core.errors import Flock3DError
from flock3d.geometry.models import MOST_MEGABYTES
from flock3d.geometry.models.assets import Assets

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
DRACO = "KHR_draco_mesh_compression"
POINTER = "KHR_animation_pointer"
MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")


class Document:
    def __init__(self, data: bytes, assets: Assets) -> None:
        self.tree: Any = GLTF2.load_from_bytes(data) if data.startswith(b"glTF") else GLTF2.from_json(data)
        self.assets = assets
        self._buffers: dict[int, bytes] = {}
        self._decoded: dict[int, bytes] = {}  # of the views that meshopt compressed
        self._images: dict[int, Image.Image | None] = {}

    def numbers(self, index: int) -> NDArray[Any]:
        """An accessor's rows, with shares stored as whole numbers made floats."""
        return self._as_meant(self._stored(self.tree.accessors[index]), index)

    def vertices(self, primitive: Any) -> tuple[dict[str, NDArray[Any]], NDArray[Any]]:
        """A primitive's attributes by name, and the vertex at each corner."""
        wanted = {name: index for name, index in vars(primitive.attributes).items() if index is not None}
        packed = (primitive.extensions or {}).get(DRACO)
        if packed is None:
            found = {name: self._attribute(name, index) for name, index in wanted.items()}
            is_listed = primitive.indices is not None
            corners = (
                self._stored(self.tree.accessors[primitive.indices]) if is_listed else range(len(found["POSITION"]))
            )
            return found, np.ravel(corners).astype(int)
        import DracoPy

        decoded = DracoPy.decode(bytes(self._view(packed["bufferView"])))
        by_id = {each["unique_id"]: each["data"] for each in decoded.attributes}
        found = {name: self._as_meant(by_id[id], wanted[name]) for name, id in packed["attributes"].items()}
        found |= {name: self._attribute(name, index) for name, index in wanted.items() if name not in found}
        return found, np.ravel(decoded.faces).astype(int)

    def image(self, index: int) -> Image.Image | None:
        if index not in self._images:
            image = self.tree.images[index]
            if image.uri and not image.uri.startswith("data:"):
                self._images[index] = self.assets.image(image.uri)
            else:
                data = self._named(image.uri) if image.uri else bytes(self._view(image.bufferView))
                self._images[index] = self.assets.opened(data, "a texture")
        return self._images[index]

    def _attribute(self, name: str, index: int) -> NDArray[Any]:
        return self._stored(self.tree.accessors[index]) if name.startswith("JOINTS_") else self.numbers(index)

    def _as_meant(self, stored: NDArray[Any], index: int) -> NDArray[Any]:
        is_share = stored.dtype.kind in "iu" and self.tree.accessors[index].normalized
        return np.maximum(stored / np.iinfo(stored.dtype).max, -1) if is_share else stored

    def _stored(self, accessor: Any) -> NDArray[Any]:
        kind, shape = COMPONENTS[accessor.componentType], (accessor.count, WIDTHS[accessor.type])
        values = np.zeros(shape, kind) if accessor.bufferView is None else self._array(accessor, kind, shape).copy()
        if sparse := accessor.sparse:
            rows = self._array(sparse.indices, COMPONENTS[sparse.indices.componentType], (sparse.count, 1))[:, 0]
            values[rows] = self._array(sparse.values, kind, (sparse.count, shape[1]))
        return values

    def _array(self, place: Any, kind: str, shape: tuple[int, int]) -> NDArray[Any]:
        """The rows that begin at a place in a buffer view. numpy refuses those that would run past its end."""
        size = np.dtype(kind).itemsize
        strides = (self.tree.bufferViews[place.bufferView].byteStride or shape[1] * size, size)
        # Of an empty buffer numpy checks no bounds, so it is given one byte, which is too few.
        return np.ndarray(shape, kind, self._view(place.bufferView) or b"\0", place.byteOffset or 0, strides)

    def _view(self, index: int) -> memoryview:
        view = self.tree.bufferViews[index]
        packed = next((each for name, each in (view.extensions or {}).items() if name in MESHOPT), None)
        if packed is None:
            return self._slice(view.buffer, view.byteOffset, view.byteLength)
        if index not in self._decoded:
            self._decoded[index] = self._decompressed(packed)
        return memoryview(self._decoded[index])

    def _decompressed(self, packed: dict[str, Any]) -> bytes:
        import meshopt

        count, stride = packed["count"], packed["byteStride"]
        if count * stride + sum(map(len, self._decoded.values())) > MOST_MEGABYTES * 1e6:
            raise Flock3DError(f"decompressed, it is larger than the limit of {MOST_MEGABYTES} MB")
        data = self._slice(packed["buffer"], packed.get("byteOffset"), packed["byteLength"])
        rows: NDArray[Any] = meshopt.decode_gltf_buffer(
            bytes(data), count, stride, packed["mode"], packed.get("filter")
        )
        return rows.tobytes()

    def _slice(self, buffer: int, offset: int | None, length: int) -> memoryview:
        if buffer not in self._buffers:
            uri = self.tree.buffers[buffer].uri
            self._buffers[buffer] = self._named(uri) if uri else self.tree.binary_blob()
        return memoryview(self._buffers[buffer])[offset or 0 :][:length]

    def _named(self, uri: str) -> bytes:
        return base64.b64decode(uri.partition(",")[2]) if uri.startswith("data:") else self.assets.get(uri)
