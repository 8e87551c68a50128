"""The prototypes of a species' instancer: which birds share one, and the blend shapes that animate them."""

import numpy as np
from pxr import Gf, Usd, UsdGeom, UsdSkel
from scipy.cluster.vq import vq

from flock3d.geometry.vectors import Indices, Mask
from flock3d.io.exports.usd.materials import Materials
from flock3d.io.exports.usd.meshes import define_textured_mesh, extent_of, vec3_array
from flock3d.scene.creatures.morphs import Morphs

MAX_PROTOTYPES = 200  # for the birds that only fly, and as many again for those that land
MIN_PROTOTYPES = 24
MAX_KEYS = 100_000  # poses in all, for the birds that only fly; more would slow Blender's import
NEVER = np.inf


class Landings:
    """Every bird that a species has had, and when each was at a perch."""

    def __init__(self) -> None:
        self.ids = np.zeros(0, np.int64)  # (N,) ascending
        self._intervals = np.zeros((2, 0))  # (2, N) the first and the last time code at a perch, or NEVER

    def record(self, ids: Indices, is_at_perch: Mask, time_code: float) -> None:
        places = np.searchsorted(self.ids, ids)
        is_new = places == np.searchsorted(self.ids, ids, "right")
        if is_new.any():
            self.ids = np.insert(self.ids, places[is_new], ids[is_new])
            self._intervals = np.insert(self._intervals, places[is_new], NEVER, axis=1)
        first, last = self._intervals
        rows = np.searchsorted(self.ids, ids[is_at_perch])
        first[rows] = np.minimum(first[rows], time_code)
        last[rows] = time_code

    def assign_prototypes(self, key_count: int) -> Indices:
        """The prototype of each of `ids`, (N,), in a shot where a prototype has `key_count` poses.

        Beyond the limits, birds that land and leave at similar times share one, and the others are dealt out in turn.
        """
        prototypes = np.zeros(len(self.ids), np.int32)
        lands = self._intervals[0] < NEVER
        landing_count = int(lands.sum())
        if landing_count > MAX_PROTOTYPES:
            intervals = self._intervals[:, lands].T
            evenly_spaced = np.linspace(0, landing_count - 1, MAX_PROTOTYPES, dtype=int)
            centroids = intervals[np.lexsort(intervals.T)[evenly_spaced]]
            nearest, _ = vq(intervals, centroids)
            prototypes[lands] = np.unique(nearest, return_inverse=True)[1]
        else:
            prototypes[lands] = np.arange(landing_count)
        first_flying = prototypes[lands].max(initial=-1) + 1
        max_flying = int(np.clip(MAX_KEYS // key_count, MIN_PROTOTYPES, MAX_PROTOTYPES))
        prototypes[~lands] = first_flying + np.arange(len(prototypes) - landing_count) % max_flying
        return prototypes


def define_prototypes(
    instancer: UsdGeom.PointInstancer, morphs: Morphs, count: int, materials: Materials
) -> list[Usd.Attribute]:
    """Define prototypes that all reference one model. Return each one's attribute of blend shape weights."""
    stage = instancer.GetPrim().GetStage()
    scope = f"{instancer.GetPath()}/Prototypes"
    UsdGeom.Scope.Define(stage, scope)
    model = _define_model(stage, instancer.GetPrim().GetName(), morphs, materials)
    extent = extent_of(np.vstack([piece.poses.reshape(-1, 3) for piece in morphs.pieces]))
    weight_attributes = []
    for index in range(count):
        root = UsdSkel.Root.Define(stage, f"{scope}/Bird{index:03}")
        root.GetPrim().GetReferences().AddInternalReference(model.GetPath())
        root.CreateExtentAttr(extent)
        instancer.CreatePrototypesRel().AddTarget(root.GetPath())
        animation = UsdSkel.Animation.Get(stage, f"{root.GetPath()}/Skeleton/Acting")
        weight_attributes.append(animation.GetBlendShapeWeightsAttr())
    return weight_attributes


def _define_model(stage: Usd.Stage, name: str, morphs: Morphs, materials: Materials) -> Usd.Prim:
    """A class prim with the meshes and their blend shapes. UsdSkel needs a skeleton for those, so it has one joint."""
    model = stage.CreateClassPrim(f"/Shot/Models/{name}")
    shape_names = [f"shape{index}" for index in range(len(morphs))]
    skeleton = UsdSkel.Skeleton.Define(stage, model.GetPath().AppendChild("Skeleton"))
    animation = UsdSkel.Animation.Define(stage, skeleton.GetPath().AppendChild("Acting"))
    skeleton.CreateJointsAttr(["body"])
    skeleton.CreateBindTransformsAttr([Gf.Matrix4d(1)])
    skeleton.CreateRestTransformsAttr([Gf.Matrix4d(1)])
    animation.CreateBlendShapesAttr(shape_names)
    UsdSkel.BindingAPI.Apply(skeleton.GetPrim()).CreateAnimationSourceRel().AddTarget(animation.GetPath())
    for index, piece in enumerate(morphs.pieces):
        material = materials.for_piece(f"{name.lower()}_{index}", piece)
        mesh = define_textured_mesh(stage, f"{model.GetPath()}/Piece{index}", piece, material)
        binding = UsdSkel.BindingAPI.Apply(mesh.GetPrim())
        binding.CreateSkeletonRel().AddTarget(skeleton.GetPath())
        binding.CreateBlendShapesAttr(shape_names)
        targets = zip(shape_names, morphs.moves[index], morphs.turns[index], strict=True)
        for shape_name, offsets, normal_offsets in targets:
            shape = UsdSkel.BlendShape.Define(stage, mesh.GetPath().AppendChild(shape_name))
            shape.CreateOffsetsAttr(vec3_array(offsets))
            shape.CreateNormalOffsetsAttr(vec3_array(normal_offsets))
            binding.CreateBlendShapeTargetsRel().AddTarget(shape.GetPath())
    return model
