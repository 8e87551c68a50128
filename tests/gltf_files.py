"""Small glTF files, built from JSON as other programs write them."""

import base64
import io
import json

import numpy as np
from PIL import Image

SQUARE = np.array([[0, 0, 0], [2, 0, 0], [2, 0, 2], [0, 0, 2]], np.float32)
CORNERS = SQUARE[:, ::2] / 2
COMPONENTS = {"uint8": 5121, "uint16": 5123, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def picture(pixels, kind="PNG"):
    data = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(data, kind)
    return data.getvalue()


def embedded(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def square(attributes=None, material=None, image=None, more=(), **tree):
    """The text of a glTF file of one square. The accessors of the arrays in `more` come first."""
    attributes = {"POSITION": SQUARE} | (attributes or {})
    arrays = [*more, np.array([[0], [1], [2], [0], [2], [3]], np.uint16), *attributes.values()]
    accessors = [
        {"bufferView": index, "componentType": COMPONENTS[each.dtype.name], "count": len(each)}
        | {"type": TYPES[each.shape[1]], "normalized": each.dtype.kind == "u"}
        for index, each in enumerate(arrays)
    ]
    primitive = {"indices": len(more), "attributes": {name: len(more) + 1 + at for at, name in enumerate(attributes)}}
    whole = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": embedded(each.tobytes()), "byteLength": each.nbytes} for each in arrays],
        "bufferViews": [{"buffer": index, "byteLength": each.nbytes} for index, each in enumerate(arrays)],
        "accessors": accessors,
        "meshes": [{"primitives": [primitive | ({} if material is None else {"material": 0})]}],
        "materials": [material or {}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    }
    return json.dumps(whole | ({"images": [{"uri": image}], "textures": [{"source": 0}]} if image else {}) | tree)


def striped_square(wrap):
    """A square whose middle third shows a red and a green texel. `wrap` is the sampler's mode along u."""
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    image = embedded(picture([[(255, 0, 0), (0, 255, 0)]]))
    tree = {"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": wrap}]}
    return square({"TEXCOORD_0": 3 * CORNERS - 1}, material, image, **tree)


def with_instances(node=(), **arrays):
    """A square with GPU instances. `arrays` are their attributes."""
    attributes = {name: index for index, name in enumerate(arrays)}
    nodes = [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}, **dict(node)}]
    more = [np.array(each, "f4") for each in arrays.values()]
    return square(more=more, nodes=nodes, extensionsRequired=["EXT_mesh_gpu_instancing"])
