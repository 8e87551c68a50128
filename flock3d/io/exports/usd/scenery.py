"""The scenery of a USD shot: the ground, trees, obstacles, meshes and the sun."""

import numpy as np
from pxr import Gf, Usd, UsdGeom, UsdLux

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.scenery import Detail
from flock3d.io.exports.usd.materials import Materials, bind_material
from flock3d.io.exports.usd.meshes import define_mesh, define_textured_mesh, mesh_attributes, vec3_array
from flock3d.io.exports.usd.samples import SparseWriter
from flock3d.scene.world.props import MeshAsset
from flock3d.scene.world.sun import sun_angles
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

SCENERY_NAMES = ("Wood", "Leaves", "Obstacles", "Meshes", "Ground", "Sun")  # of the children of /Shot
GRASS_COLOR = (0.11, 0.16, 0.035)
GROUND_HALF_WIDTH = 5000.0  # m


class SceneryWriter:
    def __init__(self, stage: Usd.Stage, materials: Materials) -> None:
        self._stage = stage
        self._materials = materials
        self._sparse = SparseWriter()
        self._world: World | None = None  # the last that was written
        self._props: dict[tuple[int, MeshAsset], UsdGeom.Xform] = {}  # by index in the scene's `meshes`, and asset

        sun = UsdLux.DistantLight.Define(stage, "/Shot/Sun")
        sun.GetIntensityAttr().Set(2.0)
        # Otherwise the intensity is the luminance of the sun's small disc, which lights next to nothing.
        sun.GetNormalizeAttr().Set(True)
        self._sun_rotation = sun.AddRotateXYZOp().GetAttr()

        corners = GROUND_HALF_WIDTH * np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, -1), (1, 0, 1)])
        attributes = mesh_attributes(corners, np.tile((0, 1, 0), (4, 1)), grid_faces(2, 2)[:, ::-1])
        ground = define_mesh(stage, "/Shot/Ground", attributes)
        bind_material(ground, materials.define_plain("grass", GRASS_COLOR))

    def write(self, frame: Frame, time_code: float) -> None:
        azimuth, elevation = sun_angles(frame.scene)
        self._sparse.set(self._sun_rotation, Gf.Vec3f(-elevation, 180 - azimuth, 0), time_code)
        if frame.world is not self._world:
            self._world = frame.world
            self._write_surfaces(frame.world, time_code)
            self._write_props(frame.world, time_code)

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
                self._hide_until(mesh, time_code)
            self._set_visible(mesh, True, time_code)
            attributes = mesh_attributes(surface.positions, surface.normals, surface.faces)
            attributes["primvars:displayColor"] = vec3_array(colors)
            for attribute_name, value in attributes.items():
                self._sparse.set(mesh.GetPrim().GetAttribute(attribute_name), value, time_code)

    def _write_props(self, world: World, time_code: float) -> None:
        visible = {
            (index, prop.asset): prop for index, prop in enumerate(world.props) if prop.settings.draw != "hidden"
        }
        for key, prop in visible.items():
            if key not in self._props:
                self._props[key] = self._define_prop(f"Mesh{len(self._props)}", prop.asset, time_code)
        for key, xform in self._props.items():
            self._set_visible(xform, key in visible, time_code)
            if key in visible:
                matrix = Gf.Matrix4d(np.column_stack([visible[key].placement.T, (0, 0, 0, 1)]))
                self._sparse.set(xform.GetOrderedXformOps()[0].GetAttr(), matrix, time_code)

    def _define_prop(self, name: str, asset: MeshAsset, time_code: float) -> UsdGeom.Xform:
        UsdGeom.Scope.Define(self._stage, "/Shot/Meshes")
        xform = UsdGeom.Xform.Define(self._stage, f"/Shot/Meshes/{name}")
        xform.AddTransformOp()
        self._hide_until(xform, time_code)
        for index, piece in enumerate(asset.pieces):
            material = self._materials.for_piece(f"{name.lower()}_{index}", piece)
            define_textured_mesh(self._stage, f"{xform.GetPath()}/Piece{index}", piece, material)
        return xform

    def _hide_until(self, prim: UsdGeom.Imageable, time_code: float) -> None:
        """A prim exists throughout a shot, so one that appears after the first frame has to start invisible."""
        self._set_visible(prim, time_code == 1, 1)

    def _set_visible(self, prim: UsdGeom.Imageable, is_visible: bool, time_code: float) -> None:
        self._sparse.set(prim.GetVisibilityAttr(), "inherited" if is_visible else "invisible", time_code)
