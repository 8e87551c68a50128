"""A species in a USD shot: an instancer, and the same birds as points with attributes.

A bird keeps one prototype throughout, since Cycles loses its motion vectors otherwise. It is the prototypes that act,
by blend shapes. They are made last, from the attributes that the file then holds.
"""

from typing import Any

import numpy as np
from pxr import Gf, Sdf, UsdGeom, UsdSkel, Vt
from scipy.cluster.vq import vq
from scipy.spatial.transform import Rotation

from flock3d.behaviors.rng import trait
from flock3d.geometry.vectors import Indices, Rows
from flock3d.io.exports.seams import JUMP_AT, jumps_between
from flock3d.io.exports.usd.materials import Materials
from flock3d.io.exports.usd.prims import Changing, extent_of, jump_samples, textured, vectors
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import CLIP_TRAIT, Gait, gaits
from flock3d.scene.creatures.morphs import Acting, Morphs, in_between, keys_a_frame
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

MOST_PROTOTYPES = 200  # for the birds that only fly, and as many for those that land
FEWEST_PROTOTYPES = 24
MOST_KEYS = 100_000  # poses in all, for the birds that only fly; Blender's import slows with more
NEVER = np.inf
# Cycles crashes on blurring a cloud of no points, so while a species has no birds this one lies far underground.
STAND_IN = Birds(
    np.array([-1]),
    np.array([[0, -1e4, 0]]),
    np.zeros((1, 3)),
    *np.eye(3)[[2, 1], None],
    *np.zeros((4, 1)),
)


def _place(prim: Any, positions: Rows, velocities: Rows, margin: float, time: float) -> None:
    """An instancer's birds, or a cloud's points. Its extent is wider than they are by `margin`, m."""
    places = prim.GetPointsAttr() if isinstance(prim, UsdGeom.Points) else prim.GetPositionsAttr()
    places.Set(vectors(positions), time)
    prim.GetVelocitiesAttr().Set(vectors(velocities), time)
    prim.GetExtentAttr().Set(extent_of(positions, margin), time)


class Instancer:
    def __init__(self, stage: Any, name: str, species: Species, materials: Materials) -> None:
        self._stage, self._name, self._species, self._materials = stage, name, species, materials
        self._instancer = UsdGeom.PointInstancer.Define(stage, f"/Shot/{name}")
        UsdGeom.Xform.Define(stage, "/Shot/Points")  # below a prim of no type, Blender does not turn them to z up
        self._points = UsdGeom.Points.Define(stage, f"/Shot/Points/{name}Points")
        self._points.CreateWidthsAttr([0.0])  # unseen; Blender would not import them at all if they were invisible
        self._points.SetWidthsInterpolation("constant")
        self._fps = stage.GetTimeCodesPerSecond()
        self._before = STAND_IN  # the birds of the last frame
        self._changing, self._clocks = Changing(), dict[float, float]()  # by frame
        self._gaits_seen = (float(Gait.GLIDE), float(Gait.FLY))
        self._ids = np.zeros(0, np.int64)  # of all that it has had, in order
        self._settled = np.zeros((2, 0))  # the first and last frame in which each was at a perch

    def add(self, birds: Birds, species: Species | None, frame: Frame, number: float) -> None:
        spans, places = birds.wingspans(species or self._species), gaits(birds)
        margin = 2 * spans.max(initial=1)
        for prim, shown in ((self._instancer, birds), (self._points, birds or STAND_IN)):
            self._changing.set(prim.GetIdsAttr(), Vt.Int64Array.FromNumpy(np.array(shown.ids, np.int64)), number)
            _place(prim, shown.positions, shown.velocities, margin, number)
        self._changing.set(self._instancer.GetScalesAttr(), vectors(np.tile(spans[:, None], 3)), number)
        self._instancer.GetOrientationsAttr().Set(Vt.QuathArray.FromNumpy(birds.quaternions().astype("f2")), number)
        self._instancer.GetAngularVelocitiesAttr().Set(vectors(0 * birds.positions), number)
        if len(birds) and np.array_equal(self._before.ids, birds.ids):
            self._add_spins(birds, number)
            self._add_jumps(birds, frame.world.box, margin, number)
        self._before = birds
        self._set_attributes(birds or STAND_IN, species or self._species, number)
        self._clocks[number] = frame.clock
        self._gaits_seen = (places.min(initial=self._gaits_seen[0]), places.max(initial=self._gaits_seen[1]))
        self._note_settling(birds.ids, places > Gait.FLY, number)

    def finish(self, species: Species | None) -> None:
        """`species` is as it first had birds; None if it never had any."""
        if species is None:
            self._stage.RemovePrim(self._points.GetPath())
            self._instancer.GetProtoIndicesAttr().Set([])
            return
        morphs = Morphs.of(load_model(species.model), 0, self._gaits_seen)
        keys = keys_a_frame(species.model.size, self._fps)
        groups = self._groups(len(self._clocks) * keys)
        animations = self._add_prototypes(morphs, groups.max() + 1)
        for number in self._clocks:
            ids = np.array(self._instancer.GetIdsAttr().Get(number), np.int64)
            own = groups[np.searchsorted(self._ids, ids)]
            self._changing.set(self._instancer.GetProtoIndicesAttr(), Vt.IntArray.FromNumpy(own), number)
        for key, acting in enumerate(in_between(self._actings(groups), keys)):
            weights, number = morphs.weights(acting, species.model.size), next(iter(self._clocks)) + key / keys
            for animation, row in zip(animations, weights.astype("f4"), strict=True):
                animation.Set(Vt.FloatArray.FromNumpy(row), number)

    def _add_spins(self, birds: Birds, number: float) -> None:
        """Between frames USD goes by the angular velocities, which are known only once the next frame is."""
        before, after = (Rotation.from_quat(each.quaternions()) for each in (self._before, birds))
        spins = (after * before.inv()).as_rotvec(degrees=True)
        self._instancer.GetAngularVelocitiesAttr().Set(vectors(spins * self._fps), number - 1)

    def _add_jumps(self, birds: Birds, box: Box, margin: float, number: float) -> None:
        """USD carries a point on by its velocity, but Blender interpolates, and would sweep it across the box."""
        before = self._before
        jumps = jumps_between(before.positions, birds.positions, box)
        if not jumps.any():
            return
        velocities = before.velocities + JUMP_AT * (birds.velocities - before.velocities)
        for time, positions in jump_samples(before.positions, birds.positions, jumps, number).items():
            for prim in (self._instancer, self._points):
                _place(prim, positions, velocities, margin, time)

    def _set_attributes(self, birds: Birds, species: Species, number: float) -> None:
        numbers = {
            "wing_phase": birds.wing_phases,
            "effort": birds.efforts,
            "gait": gaits(birds),
            "span": birds.wingspans(species),
        }
        for kind, stored, arrays in (
            (Sdf.ValueTypeNames.IntArray, np.int32, {"state": birds.states}),
            (Sdf.ValueTypeNames.FloatArray, np.float32, numbers),
            (Sdf.ValueTypeNames.Vector3fArray, np.float32, {"heading": birds.headings, "up": birds.ups}),
        ):
            for name, values in arrays.items():
                primvar = UsdGeom.PrimvarsAPI(self._points).CreatePrimvar(name, kind, "vertex")
                primvar.Set(kind.type.pythonClass.FromNumpy(np.ascontiguousarray(values, stored)), number)

    def _note_settling(self, ids: Indices, is_settling: Any, number: float) -> None:
        if not np.array_equal(ids, self._ids):
            everyone = np.union1d(self._ids, ids)
            settled = np.full((2, len(everyone)), NEVER)
            settled[:, np.searchsorted(everyone, self._ids)] = self._settled
            self._ids, self._settled = everyone, settled
        rows = np.searchsorted(self._ids, ids[is_settling])
        self._settled[0, rows], self._settled[1, rows] = np.minimum(self._settled[0, rows], number), number

    def _groups(self, keys: int) -> Indices:
        """The prototype of each bird. Beyond the limits, those that land and leave at much the same times share one."""
        groups, lands = np.zeros(len(self._ids), np.int32), self._settled[0] < NEVER
        count, most = int(lands.sum()), int(np.clip(MOST_KEYS // keys, FEWEST_PROTOTYPES, MOST_PROTOTYPES))
        if count > MOST_PROTOTYPES:
            times = self._settled[:, lands].T
            chosen = times[np.lexsort(times.T)[np.linspace(0, count - 1, MOST_PROTOTYPES, dtype=int)]]
            groups[lands] = np.unique(vq(times, chosen)[0], return_inverse=True)[1]
        else:
            groups[lands] = np.arange(count)
        groups[~lands] = groups[lands].max(initial=-1) + 1 + np.arange(len(groups) - count) % most
        return groups

    def _actings(self, groups: Indices) -> list[Acting]:
        """Of each prototype in each frame: that of its eldest bird."""
        primvars, actings = UsdGeom.PrimvarsAPI(self._points), []
        held = np.zeros((3, groups.max() + 1))
        for number, clock in self._clocks.items():
            ids = np.array(self._instancer.GetIdsAttr().Get(number), np.int64)
            present, rows = np.unique(groups[np.searchsorted(self._ids, ids)], return_index=True)
            phases, places = (
                np.asarray(primvars.GetPrimvar(name).Get(number), "f4") for name in ("wing_phase", "gait")
            )
            held[:, present] = phases[rows], places[rows], trait(ids[rows], CLIP_TRAIT)
            actings.append(Acting(held[0].copy(), held[1].copy(), held[2].copy(), clock))
        return actings

    def _add_prototypes(self, morphs: Morphs, count: int) -> list[Any]:
        """Each refers to the first for its shape. Returns the attribute that holds each one's weights."""
        stage, folder = self._stage, f"/Shot/{self._name}/Prototypes"
        UsdGeom.Scope.Define(stage, folder)
        model = stage.CreateClassPrim(f"/Shot/Models/{self._name}")
        names = [f"shape{index}" for index in range(len(morphs))]
        skeleton = UsdSkel.Skeleton.Define(stage, model.GetPath().AppendChild("Skeleton"))
        animation = UsdSkel.Animation.Define(stage, skeleton.GetPath().AppendChild("Acting"))
        skeleton.CreateJointsAttr(["body"])
        for transforms in (skeleton.CreateBindTransformsAttr, skeleton.CreateRestTransformsAttr):
            transforms([Gf.Matrix4d(1)])
        animation.CreateBlendShapesAttr(names)
        UsdSkel.BindingAPI.Apply(skeleton.GetPrim()).CreateAnimationSourceRel().AddTarget(animation.GetPath())
        for at, (piece, moves, turns) in enumerate(zip(morphs.pieces, morphs.moves, morphs.turns, strict=True)):
            material = self._materials.of(f"{self._name.lower()}_{at}", piece)
            mesh = textured(stage, f"{model.GetPath()}/Piece{at}", piece, material)
            binding = UsdSkel.BindingAPI.Apply(mesh.GetPrim())
            binding.CreateSkeletonRel().AddTarget(skeleton.GetPath())
            binding.CreateBlendShapesAttr(names)
            for name, move, turn in zip(names, moves, turns, strict=True):
                shape = UsdSkel.BlendShape.Define(stage, mesh.GetPath().AppendChild(name))
                shape.CreateOffsetsAttr(vectors(move))
                shape.CreateNormalOffsetsAttr(vectors(turn))
                binding.CreateBlendShapeTargetsRel().AddTarget(shape.GetPath())
        weights = []
        for index in range(count):
            root = UsdSkel.Root.Define(stage, f"{folder}/Bird{index:03}")
            root.GetPrim().GetReferences().AddInternalReference(model.GetPath())
            root.CreateExtentAttr(extent_of(np.vstack([piece.poses.reshape(-1, 3) for piece in morphs.pieces])))
            self._instancer.CreatePrototypesRel().AddTarget(root.GetPath())
            acting = UsdSkel.Animation.Get(stage, f"{root.GetPath()}/Skeleton/Acting")
            weights.append(acting.GetBlendShapeWeightsAttr())
        return weights
