"""Putting arrays into a binary glTF file. pygltflib writes the rest."""

import numpy as np
import pygltflib as gltf
from numpy.typing import ArrayLike

from flock3d.geometry.models.gltf_data import COMPONENTS, POINTER, WIDTHS


class GlbWriter:
    def __init__(self) -> None:
        self.tree, self._data = gltf.GLTF2(asset=gltf.Asset(generator="flock3d")), bytearray()

    def view(self, data: bytes, target: int | None = None) -> int:
        self.tree.bufferViews.append(
            gltf.BufferView(buffer=0, byteOffset=len(self._data), byteLength=len(data), target=target)
        )
        self._data += data + b"\0" * (-len(data) % 4)
        return len(self.tree.bufferViews) - 1

    def accessor(self, values: ArrayLike, kind: str = "<f4", target: int | None = None) -> int:
        """Of its rows. The kind "u1" is normalized: 255 stands for 1."""
        rows = np.array(values, kind).reshape(len(np.asarray(values)), -1)
        stored = gltf.Accessor(
            bufferView=self.view(rows.tobytes(), target),
            componentType=next(number for number, each in COMPONENTS.items() if each == kind),
            type=next(name for name, width in WIDTHS.items() if width == rows.shape[1]),
            normalized=kind == "u1",
            count=len(rows),
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )
        self.tree.accessors.append(stored)
        return len(self.tree.accessors) - 1

    def animate(
        self,
        animation: gltf.Animation,
        node: int | None,
        path: str,
        times: int,
        keys: int,
        interpolation: str = "LINEAR",
    ) -> None:
        target = gltf.AnimationChannelTarget(node=node, path=path)
        animation.channels.append(gltf.AnimationChannel(sampler=len(animation.samplers), target=target))
        animation.samplers.append(gltf.AnimationSampler(input=times, output=keys, interpolation=interpolation))

    def animate_property(self, animation: gltf.Animation, pointer: str, times: int, keys: int) -> None:
        """One that is not a node's, by its JSON pointer."""
        self.animate(animation, None, "pointer", times, keys)
        animation.channels[-1].target.extensions = {POINTER: {"pointer": pointer}}
        self.tree.extensionsUsed = [POINTER]

    def finished(self) -> bytes:
        """Its scene has every node that is not within another."""
        tree = self.tree
        inner = {child for node in tree.nodes for child in node.children}
        tree.scene, tree.scenes = (
            0,
            [gltf.Scene(nodes=[index for index in range(len(tree.nodes)) if index not in inner])],
        )
        tree.buffers = [gltf.Buffer(byteLength=len(self._data))]
        tree.set_binary_blob(self._data)
        return b"".join(tree.save_to_bytes())
