"""Small glTF files with animations."""

import numpy as np
import pygltflib as gltf
import trimesh
from scipy.spatial.transform import Rotation

from flock3d.io.exports.gltf_writing import GlbWriter


class AnimatedFile(GlbWriter):
    def node(self, name, shape=None, morph=None, skin=None, **fields):
        """`shape` is from trimesh. `morph` is its vertices' offsets, and `skin` their weights on the nodes so far."""
        if shape is not None:
            attributes = {"POSITION": self.accessor(shape.vertices)}
            if skin is not None:
                weights = np.pad(skin, [(0, 0), (0, 4 - skin.shape[1])])
                joints = np.tile(np.arange(4) % skin.shape[1], (len(skin), 1))
                attributes |= {"WEIGHTS_0": self.accessor(weights), "JOINTS_0": self.accessor(joints, "<u2")}
                self.tree.skins.append(gltf.Skin(joints=list(range(skin.shape[1]))))
                fields["skin"] = 0
            primitive = gltf.Primitive(
                attributes=gltf.Attributes(**attributes),
                indices=self.accessor(shape.faces.ravel(), "<u4"),
                targets=[] if morph is None else [{"POSITION": self.accessor(morph)}],
            )
            self.tree.meshes.append(gltf.Mesh(primitives=[primitive]))
            fields["mesh"] = len(self.tree.meshes) - 1
        return self.add_node(gltf.Node(name=name, **fields))

    def clip(self, node, times, name=None, interpolation="LINEAR", **keys):
        animation = gltf.Animation(name=name)
        for path, values in keys.items():
            self.animate(animation, node, path, self.accessor(times), self.accessor(values), interpolation)
        self.tree.animations.append(animation)

    def save(self, path):
        path.write_bytes(self.finished())
        return str(path)


def block(*size, at=(0, 0, 0)):
    return trimesh.creation.box(size).apply_translation(at)


def about(axis, degrees):
    return Rotation.from_euler(axis, np.reshape(degrees, (-1, 1)), degrees=True).as_quat()


def sliding(path, shape, times, positions, interpolation="LINEAR"):
    """One node, "Body", that moves through some positions."""
    file = AnimatedFile()
    file.clip(file.node("Body", shape), times, interpolation=interpolation, translation=positions)
    return file.save(path)


def swinging_arm(path):
    """A skinned bar from x = -3 to 3, 5 m up, whose right half swings about y by 90 degrees in 1 s, and back."""
    file = AnimatedFile()
    file.node("Shoulder")
    elbow = file.node("Elbow")
    bar = block(6, 1, 1, at=(0, 5, 0)).subdivide().subdivide().subdivide()
    share = np.clip(bar.vertices[:, 0] / 2 + 0.5, 0, 1)
    file.node("Arm", bar, skin=np.column_stack([1 - share, share]))
    file.clip(elbow, [0, 1, 2], rotation=about("y", [0, 90, 0]))

    def vertices_at(time):
        turned = Rotation.from_euler("y", np.interp(time, [0, 1, 2], [0, 90, 0]), degrees=True).apply(bar.vertices)
        return bar.vertices + share[:, None] * (turned - bar.vertices)

    return file.save(path), bar.faces, vertices_at


def winding_numbers(points, triangles):
    """By solid angles: 1 inside a closed surface, and 0 outside."""
    a, b, c = (triangles[None, :, corner] - points[:, None] for corner in range(3))
    la, lb, lc = (np.linalg.norm(each, axis=-1) for each in (a, b, c))
    divisor = la * lb * lc + np.sum(a * b, -1) * lc + np.sum(b * c, -1) * la + np.sum(c * a, -1) * lb
    return np.arctan2(np.sum(a * np.cross(b, c), -1), divisor).sum(axis=1) / (2 * np.pi)
