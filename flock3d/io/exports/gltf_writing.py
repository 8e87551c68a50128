"""Building a binary glTF file: this packs the arrays into its buffer, and pygltflib serializes the rest."""

import numpy as np
import pygltflib as gltf
from numpy.typing import ArrayLike

from flock3d.geometry.models.gltf_data import COMPONENTS, POINTER, WIDTHS


class GlbWriter:
    """Methods that add an object return its index, which is how glTF refers to it."""

    def __init__(self) -> None:
        self.tree = gltf.GLTF2(asset=gltf.Asset(generator="flock3d"))
        self._buffer = bytearray()

    def view(self, data: bytes, target: int | None = None) -> int:
        """Add a buffer view, padded to the four bytes that glTF requires."""
        view = gltf.BufferView(buffer=0, byteOffset=len(self._buffer), byteLength=len(data), target=target)
        self.tree.bufferViews.append(view)
        self._buffer += data + b"\0" * (-len(data) % 4)
        return len(self.tree.bufferViews) - 1

    def accessor(self, values: ArrayLike, dtype: str = "<f4", target: int | None = None) -> int:
        """Add an accessor with an element for each row. The dtype "u1" is normalized: 255 stands for 1."""
        rows = np.array(values, dtype).reshape(len(np.asarray(values)), -1)
        accessor = gltf.Accessor(
            bufferView=self.view(rows.tobytes(), target),
            componentType=next(code for code, each in COMPONENTS.items() if each == dtype),
            type=next(name for name, width in WIDTHS.items() if width == rows.shape[1]),
            normalized=dtype == "u1",
            count=len(rows),
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )
        self.tree.accessors.append(accessor)
        return len(self.tree.accessors) - 1

    def add_node(self, node: gltf.Node) -> int:
        self.tree.nodes.append(node)
        return len(self.tree.nodes) - 1

    def animate(
        self,
        animation: gltf.Animation,
        node: int | None,
        path: str,
        times: int,
        keys: int,
        interpolation: str = "LINEAR",
    ) -> None:
        """Add a channel and its sampler. `times` and `keys` are accessors."""
        target = gltf.AnimationChannelTarget(node=node, path=path)
        animation.channels.append(gltf.AnimationChannel(sampler=len(animation.samplers), target=target))
        animation.samplers.append(gltf.AnimationSampler(input=times, output=keys, interpolation=interpolation))

    def animate_property(self, animation: gltf.Animation, pointer: str, times: int, keys: int) -> None:
        """Animate a property that is not a node's, by its JSON pointer (KHR_animation_pointer)."""
        self.animate(animation, None, "pointer", times, keys)
        animation.channels[-1].target.extensions = {POINTER: {"pointer": pointer}}
        self.tree.extensionsUsed = [POINTER]

    def finished(self) -> bytes:
        """The whole file. Its one scene holds every node that has no parent."""
        children = {child for node in self.tree.nodes for child in node.children}
        roots = [index for index in range(len(self.tree.nodes)) if index not in children]
        self.tree.scene = 0
        self.tree.scenes = [gltf.Scene(nodes=roots)]
        self.tree.buffers = [gltf.Buffer(byteLength=len(self._buffer))]
        self.tree.set_binary_blob(self._buffer)
        return b"".join(self.tree.save_to_bytes())
