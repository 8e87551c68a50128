"""A species in a USD shot: a point instancer, and the same birds as a point cloud with primvars.

A bird keeps one prototype throughout, since Cycles loses its motion vectors otherwise. So it is the prototypes that are
animated, by blend shapes. They are made last, from the primvars that the file holds by then. Hidden birds are not
in the file, but count in the sharing of prototypes, or hiding one would change the wings of others.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pxr import Sdf, Usd, UsdGeom, Vt
from scipy.spatial.transform import Rotation

from flock3d.behaviors.rng import trait
from flock3d.geometry.vectors import Indices, Rows, Scalars
from flock3d.io.exports.seams import JUMP_FRACTION, seam_jumps
from flock3d.io.exports.shots import exported_spans, on_their_feet
from flock3d.io.exports.usd.materials import Materials
from flock3d.io.exports.usd.meshes import extent_of, vec3_array
from flock3d.io.exports.usd.prototypes import Landings, define_prototypes
from flock3d.io.exports.usd.samples import JUMP_DURATION, SparseWriter, jump_samples
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import CLIP_TRAIT, Gait, gaits
from flock3d.scene.creatures.morphs import AnimationState, Morphs, keys_per_frame, subdivide_states
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

TYPES = Sdf.ValueTypeNames
# Cycles crashes on blurring an empty point cloud, so while a species has no birds this one lies far underground.
PLACEHOLDER = Birds(
    ids=np.array([-1]),
    positions=np.array([[0, -1e4, 0]]),
    velocities=np.zeros((1, 3)),
    headings=np.array([[0.0, 0, 1]]),
    ups=np.array([[0.0, 1, 0]]),
    states=np.zeros(1),
    wing_phases=np.zeros(1),
    efforts=np.zeros(1),
    settling=np.zeros(1),
)


class Instancer:
    def __init__(self, stage: Usd.Stage, name: str, species: Species, materials: Materials) -> None:
        self._stage = stage
        self._species = species
        self._materials = materials
        self._fps = stage.GetTimeCodesPerSecond()
        self._instancer = UsdGeom.PointInstancer.Define(stage, f"/Shot/{name}")
        UsdGeom.Xform.Define(stage, "/Shot/Points")  # Blender does not convert the children of a typeless prim to z up
        self._points = UsdGeom.Points.Define(stage, f"/Shot/Points/{name}Points")
        self._points.CreateWidthsAttr([0.0])  # to hide them; Blender would not import invisible points at all
        self._points.SetWidthsInterpolation("constant")
        self._sparse = SparseWriter()
        self._previous = PLACEHOLDER.empty()  # the birds of the last frame
        self._clocks: dict[float, float] = {}  # `Frame.clock` by time code
        self._hidden: dict[float, Birds] = {}  # by time code
        self._gait_range = (float(Gait.GLIDE), float(Gait.FLY))
        self._landings = Landings()

    def write(self, birds: Birds, species: Species | None, frame: Frame, time_code: float) -> None:
        """`species` is None in a frame whose scene lacks the species."""
        species = species or self._species
        self._record_gaits(birds, frame, time_code)
        is_shown = frame.shows(birds.ids)
        self._hidden[time_code] = birds.subset(np.flatnonzero(~is_shown))
        birds = on_their_feet(birds if is_shown.all() else birds.subset(np.flatnonzero(is_shown)), species)
        cloud = birds or PLACEHOLDER
        wingspans = exported_spans(birds, species)
        margin = 2 * wingspans.max(initial=1)
        for prim, members in ((self._instancer, birds), (self._points, cloud)):
            self._sparse.set(prim.GetIdsAttr(), Vt.Int64Array.FromNumpy(np.array(members.ids, np.int64)), time_code)
            _set_motion(prim, members.positions, members.velocities, margin, time_code)
        self._sparse.set(self._instancer.GetScalesAttr(), vec3_array(np.tile(wingspans[:, None], 3)), time_code)
        self._instancer.GetOrientationsAttr().Set(Vt.QuathArray.FromNumpy(birds.quaternions().astype("f2")), time_code)
        self._instancer.GetAngularVelocitiesAttr().Set(vec3_array(0 * birds.positions), time_code)
        if self._previous and birds:
            self._write_interval(birds, frame.world.box, margin, time_code)
        self._previous = birds
        self._write_primvars(cloud, species, time_code)

    def _record_gaits(self, birds: Birds, frame: Frame, time_code: float) -> None:
        self._clocks[time_code] = frame.clock
        bird_gaits = gaits(birds)
        lowest, highest = self._gait_range
        self._gait_range = (bird_gaits.min(initial=lowest), bird_gaits.max(initial=highest))
        self._landings.record(birds.ids, bird_gaits > Gait.FLY, time_code)

    def finish(self, species: Species | None) -> None:
        """Add the prototypes. `species` is as it was when it first had birds; None if it never had any."""
        if species is None:
            self._stage.RemovePrim(self._points.GetPath())
            self._instancer.GetProtoIndicesAttr().Set([])
            return
        morphs = Morphs.of(load_model(species.model, is_hero=True), 0, self._gait_range)
        key_count = keys_per_frame(species.model.size, self._fps)
        prototypes = self._landings.assign_prototypes(len(self._clocks) * key_count)
        weight_attributes = define_prototypes(self._instancer, morphs, prototypes.max() + 1, self._materials)
        for time_code in self._clocks:
            indices = prototypes[np.searchsorted(self._landings.ids, self._read_ids(time_code))]
            self._sparse.set(self._instancer.GetProtoIndicesAttr(), Vt.IntArray.FromNumpy(indices), time_code)
        first_time_code = next(iter(self._clocks))
        for key, pose in enumerate(subdivide_states(self._read_poses(prototypes), key_count)):
            weights = morphs.weights(pose, species.model.size).astype("f4")
            for attribute, row in zip(weight_attributes, weights, strict=True):
                attribute.Set(Vt.FloatArray.FromNumpy(row), first_time_code + key / key_count)

    def _write_interval(self, birds: Birds, box: Box, margin: float, time_code: float) -> None:
        """The motion of the last frame's birds, which are the ones shown until this frame."""
        before = self._previous
        after = birds.matched_to(before)
        is_gone = ~np.isin(before.ids, birds.ids)
        after.positions[is_gone] += before.velocities[is_gone] / self._fps
        self._write_previous_angular_velocities(after, time_code)
        self._write_jumps(after, box, margin, time_code)
        if is_gone.any() and len(birds) == len(before):  # then USD would interpolate each toward another bird
            for prim in (self._instancer, self._points):
                _set_motion(prim, after.positions, after.velocities, margin, time_code - JUMP_DURATION)

    def _write_previous_angular_velocities(self, birds: Birds, time_code: float) -> None:
        """USD extrapolates orientations by the angular velocities, which are known only once the next frame is."""
        before = Rotation.from_quat(self._previous.quaternions())
        after = Rotation.from_quat(birds.quaternions())
        degrees_per_frame = (after * before.inv()).as_rotvec(degrees=True)
        self._instancer.GetAngularVelocitiesAttr().Set(vec3_array(degrees_per_frame * self._fps), time_code - 1)

    def _write_jumps(self, birds: Birds, box: Box, margin: float, time_code: float) -> None:
        """USD extrapolates a point by its velocity, but Blender interpolates, and would sweep it across the box."""
        before = self._previous
        jumps = seam_jumps(before.positions, birds.positions, box)
        if not jumps.any():
            return
        velocities = before.velocities + JUMP_FRACTION * (birds.velocities - before.velocities)
        for jump_time, positions in jump_samples(before.positions, birds.positions, jumps, time_code).items():
            for prim in (self._instancer, self._points):
                _set_motion(prim, positions, velocities, margin, jump_time)

    def _write_primvars(self, birds: Birds, species: Species, time_code: float) -> None:
        def write(name: str, value_type: Sdf.ValueTypeName, dtype: str, values: NDArray[Any]) -> None:
            primvar = UsdGeom.PrimvarsAPI(self._points).CreatePrimvar(name, value_type, "vertex")
            primvar.Set(value_type.type.pythonClass.FromNumpy(np.ascontiguousarray(values, dtype)), time_code)

        write("state", TYPES.IntArray, "i4", birds.states)
        write("wing_phase", TYPES.FloatArray, "f4", birds.wing_phases)
        write("effort", TYPES.FloatArray, "f4", birds.efforts)
        write("gait", TYPES.FloatArray, "f4", gaits(birds))
        write("span", TYPES.FloatArray, "f4", exported_spans(birds, species))
        write("heading", TYPES.Vector3fArray, "f4", birds.headings)
        write("up", TYPES.Vector3fArray, "f4", birds.ups)

    def _read_ids(self, time_code: float) -> Indices:
        return np.array(self._instancer.GetIdsAttr().Get(time_code), np.int64)

    def _read_poses(self, prototypes: Indices) -> list[AnimationState]:
        """For each frame, each prototype's pose: that of its bird with the lowest id, or else the last it had."""
        primvars = UsdGeom.PrimvarsAPI(self._points)

        def with_primvar(of_hidden: Scalars, name: str, time_code: float) -> Scalars:
            return np.concatenate([of_hidden, primvars.GetPrimvar(name).Get(time_code)], dtype="f4")

        wing_phases, prototype_gaits, traits = np.zeros((3, prototypes.max() + 1))
        poses = []
        for time_code, clock in self._clocks.items():
            hidden = self._hidden[time_code]
            ids = np.concatenate([hidden.ids, self._read_ids(time_code)])
            order = np.argsort(ids)
            in_use, firsts = np.unique(prototypes[np.searchsorted(self._landings.ids, ids[order])], return_index=True)
            rows = order[firsts]
            wing_phases[in_use] = with_primvar(hidden.wing_phases, "wing_phase", time_code)[rows]
            prototype_gaits[in_use] = with_primvar(gaits(hidden), "gait", time_code)[rows]
            traits[in_use] = trait(ids[rows], CLIP_TRAIT)
            poses.append(AnimationState(wing_phases.copy(), prototype_gaits.copy(), traits.copy(), clock))
        return poses


def _set_motion(prim: UsdGeom.Boundable, positions: Rows, velocities: Rows, margin: float, time_code: float) -> None:
    """Set the positions, the velocities, and an extent that is wider than the positions by `margin`, m."""
    attribute = prim.GetPointsAttr() if isinstance(prim, UsdGeom.Points) else prim.GetPositionsAttr()
    attribute.Set(vec3_array(positions), time_code)
    prim.GetVelocitiesAttr().Set(vec3_array(velocities), time_code)
    prim.GetExtentAttr().Set(extent_of(positions, margin), time_code)
