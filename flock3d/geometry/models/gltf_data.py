"""Decoding the accessors and images of a glTF file. pygltflib parses its JSON, and leaves the binary data as bytes."""

import base64
import json
import struct
from typing import Any, TypeAlias

import numpy as np
import pygltflib
from numpy.typing import NDArray
from PIL import Image

from flock3d.core.errors import Flock3DError
from flock3d.geometry.models.assets import AssetResolver
from flock3d.geometry.models.files import MAX_MEGABYTES
from flock3d.geometry.vectors import Indices

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
GLB_MAGIC = b"glTF"
GLB_START = struct.Struct("<4sIII4s")  # the magic, the version and the length; then the first chunk's length and type

# Extensions
DRACO = "KHR_draco_mesh_compression"
POINTER = "KHR_animation_pointer"
MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")

Attributes = dict[str, NDArray[Any]]  # a primitive's vertex attributes by their glTF names, each (V, width)
ViewReference: TypeAlias = pygltflib.Accessor | pygltflib.AccessorSparseIndices | pygltflib.AccessorSparseValues


def plain_json(data: bytes) -> Any:
    """A file's JSON as dicts and lists. In a binary file it is the first chunk."""
    if data.startswith(GLB_MAGIC):
        *_, length, _ = GLB_START.unpack_from(data)
        data = data[GLB_START.size : GLB_START.size + length]
    return json.loads(data)


class GltfDocument:
    def __init__(self, data: bytes, assets: AssetResolver) -> None:
        is_binary = data.startswith(GLB_MAGIC)
        self.tree = pygltflib.GLTF2.load_from_bytes(data) if is_binary else pygltflib.GLTF2.from_json(data)
        self.assets = assets
        self._buffers: dict[int, bytes] = {}
        self._decompressed_views: dict[int, bytes] = {}
        self._images: dict[int, Image.Image | None] = {}

    @property
    def is_fitted(self) -> bool:
        """Whether the file declares that it is centred, has a span of 1 and is wound correctly, as ours do."""
        return bool(self.tree.asset.extras == {"fitted": True})

    def read_accessor(self, index: int) -> NDArray[Any]:
        """Read an accessor, (count, width), converting normalized integers to floats."""
        return self._denormalize(self._read_raw(index), index)

    def read_primitive(self, primitive: pygltflib.Primitive) -> tuple[Attributes, Indices]:
        """A primitive's attributes and its flat list of indices."""
        accessors = {name: index for name, index in vars(primitive.attributes).items() if index is not None}
        draco = (primitive.extensions or {}).get(DRACO)
        if draco is not None:
            return self._read_draco(draco, accessors)
        attributes = {name: self._read_attribute(name, index) for name, index in accessors.items()}
        if primitive.indices is None:
            return attributes, np.arange(len(attributes["POSITION"]))
        return attributes, self._read_raw(primitive.indices).ravel().astype(int)

    def image(self, index: int) -> Image.Image | None:
        if index not in self._images:
            image = self.tree.images[index]
            if image.uri and not image.uri.startswith("data:"):
                self._images[index] = self.assets.image(image.uri)
            else:
                data = self._read_uri(image.uri) if image.uri else bytes(self._view(image.bufferView))
                self._images[index] = self.assets.open_image(data, "a texture")
        return self._images[index]

    def _read_draco(self, extension: dict[str, Any], accessors: dict[str, int]) -> tuple[Attributes, Indices]:
        import DracoPy

        decoded = DracoPy.decode(bytes(self._view(extension["bufferView"])))
        by_id = {each["unique_id"]: each["data"] for each in decoded.attributes}
        attributes = {
            name: self._denormalize(by_id[draco_id], accessors[name])
            for name, draco_id in extension["attributes"].items()
        }
        for name, index in accessors.items():
            if name not in attributes:
                attributes[name] = self._read_attribute(name, index)
        return attributes, np.ravel(decoded.faces).astype(int)

    def _read_attribute(self, name: str, index: int) -> NDArray[Any]:
        """Joints are indices, so they stay integers even if their accessor is marked as normalized."""
        return self._read_raw(index) if name.startswith("JOINTS_") else self.read_accessor(index)

    def _denormalize(self, raw: NDArray[Any], index: int) -> NDArray[Any]:
        is_normalized = raw.dtype.kind in "iu" and self.tree.accessors[index].normalized
        return np.maximum(raw / np.iinfo(raw.dtype).max, -1) if is_normalized else raw

    def _read_raw(self, index: int) -> NDArray[Any]:
        """An accessor's values in their stored type, with any sparse substitutions applied."""
        accessor = self.tree.accessors[index]
        dtype = COMPONENTS[accessor.componentType]
        width = WIDTHS[accessor.type]
        shape = (accessor.count, width)
        values = np.zeros(shape, dtype) if accessor.bufferView is None else self._array(accessor, dtype, shape).copy()
        sparse = accessor.sparse
        if sparse:
            rows = self._array(sparse.indices, COMPONENTS[sparse.indices.componentType], (sparse.count, 1))[:, 0]
            values[rows] = self._array(sparse.values, dtype, (sparse.count, width))
        return values

    def _array(self, reference: ViewReference, dtype: str, shape: tuple[int, int]) -> NDArray[Any]:
        """A strided array over a buffer view. numpy raises if it would run past the end of the view."""
        item_size = np.dtype(dtype).itemsize
        row_stride = self.tree.bufferViews[reference.bufferView].byteStride or shape[1] * item_size
        # numpy skips the bounds check for an empty buffer, so that is replaced by a single byte.
        data = self._view(reference.bufferView) or b"\0"
        return np.ndarray(shape, dtype, data, reference.byteOffset or 0, (row_stride, item_size))

    def _view(self, index: int) -> memoryview:
        view = self.tree.bufferViews[index]
        compressed = next((each for name, each in (view.extensions or {}).items() if name in MESHOPT), None)
        if compressed is None:
            return self._slice(view.buffer, view.byteOffset, view.byteLength)
        if index not in self._decompressed_views:
            self._decompressed_views[index] = self._decompress_meshopt(compressed)
        return memoryview(self._decompressed_views[index])

    def _decompress_meshopt(self, extension: dict[str, Any]) -> bytes:
        import meshopt

        count, stride = extension["count"], extension["byteStride"]
        total_bytes = count * stride + sum(map(len, self._decompressed_views.values()))
        if total_bytes > MAX_MEGABYTES * 1e6:
            raise Flock3DError(f"decompressed, it is larger than the limit of {MAX_MEGABYTES} MB")
        data = bytes(self._slice(extension["buffer"], extension.get("byteOffset"), extension["byteLength"]))
        rows: NDArray[Any] = meshopt.decode_gltf_buffer(data, count, stride, extension["mode"], extension.get("filter"))
        return rows.tobytes()

    def _slice(self, buffer: int, offset: int | None, length: int) -> memoryview:
        if buffer not in self._buffers:
            uri = self.tree.buffers[buffer].uri
            self._buffers[buffer] = self._read_uri(uri) if uri else self.tree.binary_blob()
        return memoryview(self._buffers[buffer])[offset or 0 :][:length]

    def _read_uri(self, uri: str) -> bytes:
        return base64.b64decode(uri.partition(",")[2]) if uri.startswith("data:") else self.assets.get(uri)
