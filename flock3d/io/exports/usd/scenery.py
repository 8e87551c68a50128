"""The scenery of a USD shot: the ground, trees, obstacles, meshes and the sun."""

import numpy as np
from pxr import Gf, Usd, UsdGeom, UsdLux

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.scenery import Detail
from flock3d.io.exports.usd.materials import Materials, bind_material
from flock3d.io.exports.usd.meshes import define_mesh, mesh_attributes, vec3_array
from flock3d.io.exports.usd.props import PropWriter
from flock3d.io.exports.usd.samples import SparseWriter
from flock3d.scene.world.sun import sun_angles
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

SCENERY_NAMES = ("Wood", "Leaves", "Obstacles", "Meshes", "Ground", "Sun")  # of the children of /Shot
GRASS_COLOR = (0.11, 0.16, 0.035)
GROUND_HALF_WIDTH = 5000.0  # m
GROUND_DEPTH = 0.01  # m, so that a mesh which lies at y = 0 is not coplanar with it


class SceneryWriter:
    def __init__(self, stage: Usd.Stage, materials: Materials) -> None:
        self._stage = stage
        self._materials = materials
        self._sparse = SparseWriter()
        self._world: World | None = None  # the last that was written
        self._props = PropWriter(stage, materials, self._sparse)

        sun = UsdLux.DistantLight.Define(stage, "/Shot/Sun")
        sun.GetIntensityAttr().Set(2.0)
        # Otherwise the intensity is the luminance of the sun's small disc, which lights next to nothing.
        sun.GetNormalizeAttr().Set(True)
        self._sun_rotation = sun.AddRotateXYZOp().GetAttr()

        corners = GROUND_HALF_WIDTH * np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, -1), (1, 0, 1)])
        corners[:, 1] = -GROUND_DEPTH
        attributes = mesh_attributes(corners, np.tile((0, 1, 0), (4, 1)), grid_faces(2, 2)[:, ::-1])
        ground = define_mesh(stage, "/Shot/Ground", attributes)
        bind_material(ground, materials.define_plain("grass", GRASS_COLOR))

    def write(self, frame: Frame, time_code: float) -> None:
        azimuth, elevation = sun_angles(frame.scene)
        self._sparse.set(self._sun_rotation, Gf.Vec3f(-elevation, 180 - azimuth, 0), time_code)
        if frame.world is not self._world:
            self._world = frame.world
            self._write_surfaces(frame.world, time_code)
        self._props.write(frame.world, frame.animation_time, time_code)

    def _write_surfaces(self, world: World, time_code: float) -> None:
        for name, surface in scenery_surfaces(world, Detail.EXPORTED).items():
            path = f"/Shot/{name.title()}"
            colors = surface.colors[:, :3]
            mesh = UsdGeom.Mesh.Get(self._stage, path)
            if not mesh:
                if not len(surface.faces):
                    continue
                mesh = define_mesh(self._stage, path, {})
                mesh.CreateDisplayColorPrimvar("vertex")
                bind_material(mesh, self._materials.define_vertex_colored(name, colors.mean(axis=0)))
                self._sparse.hide_until(mesh, time_code)
            self._sparse.set_visible(mesh, True, time_code)
            attributes = mesh_attributes(surface.positions, surface.normals, surface.faces)
            attributes["primvars:displayColor"] = vec3_array(colors)
            for attribute_name, value in attributes.items():
                self._sparse.set(mesh.GetPrim().GetAttribute(attribute_name), value, time_code)
