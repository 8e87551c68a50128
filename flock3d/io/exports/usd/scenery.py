"""What stands in a USD shot: the ground, trees, obstacles, meshes and the sun."""

from typing import Any

import numpy as np
from pxr import Gf, UsdGeom, UsdLux

from flock3d.geometry.mesh import grid_faces
from flock3d.geometry.scenery import Detail
from flock3d.io.exports.usd.materials import Materials, bind
from flock3d.io.exports.usd.prims import Changing, geometry, new_mesh, textured, vectors
from flock3d.scene.world.props import Shape
from flock3d.scene.world.sun import sun_of
from flock3d.scene.world.surfaces import surfaces_of
from flock3d.scene.world.world import World
from flock3d.sim.frame import Frame

NAMES = ("Wood", "Leaves", "Obstacles", "Meshes", "Ground", "Sun")
GRASS = (0.11, 0.16, 0.035)
GROUND = 5000.0  # m from its middle to each side


class Scenery:
    def __init__(self, stage: Any, materials: Materials) -> None:
        self._stage, self._materials, self._changing = stage, materials, Changing()
        self._world: World | None = None
        self._holders: dict[tuple[int, Shape], Any] = {}  # of each mesh, by its place in the scene's list
        sun = UsdLux.DistantLight.Define(stage, "/Shot/Sun")
        sun.GetIntensityAttr().Set(2.0)
        sun.GetNormalizeAttr().Set(True)  # or that is the luminance of its small disc, which lights next to nothing
        self._sunward = sun.AddRotateXYZOp().GetAttr()
        corners = GROUND * np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, -1), (1, 0, 1)])
        level = geometry(corners, np.tile((0, 1, 0), (4, 1)), grid_faces(2, 2)[:, ::-1])
        bind(new_mesh(stage, "/Shot/Ground", level), materials.plain("grass", GRASS))

    def add(self, frame: Frame, number: float) -> None:
        azimuth, elevation = sun_of(frame.scene)
        self._changing.set(self._sunward, Gf.Vec3f(-elevation, 180 - azimuth, 0), number)
        if frame.world is not self._world:
            self._world = frame.world
            self._add_surfaces(frame.world, number)
            self._add_meshes(frame.world, number)

    def _add_surfaces(self, world: World, number: float) -> None:
        for name, surface in surfaces_of(world, Detail.NEAR).items():
            mesh = UsdGeom.Mesh.Get(self._stage, place := f"/Shot/{name.title()}")
            attributes = geometry(surface.positions, surface.normals, surface.faces)
            attributes["primvars:displayColor"] = vectors(surface.colors[:, :3])
            if not mesh and len(surface.faces):
                mesh = new_mesh(self._stage, place, {})
                mesh.CreateDisplayColorPrimvar("vertex")
                bind(mesh, self._materials.painted(name, surface.colors[:, :3].mean(axis=0)))
                self._show(mesh, number == 1, 1)
            if mesh:
                self._show(mesh, True, number)
                for key, value in attributes.items():
                    self._changing.set(mesh.GetPrim().GetAttribute(key), value, number)

    def _add_meshes(self, world: World, number: float) -> None:
        shown = {(at, prop.shape): prop for at, prop in enumerate(world.props) if prop.settings.draw != "hidden"}
        for key in (each for each in shown if each not in self._holders):
            UsdGeom.Scope.Define(self._stage, "/Shot/Meshes")
            name = f"Mesh{len(self._holders)}"
            self._holders[key] = holder = UsdGeom.Xform.Define(self._stage, f"/Shot/Meshes/{name}")
            holder.AddTransformOp()
            self._show(holder, number == 1, 1)
            for at, piece in enumerate(key[1].pieces):
                material = self._materials.of(f"{name.lower()}_{at}", piece)
                textured(self._stage, f"{holder.GetPath()}/Piece{at}", piece, material)
        for key, holder in self._holders.items():
            self._show(holder, key in shown, number)
            if key in shown:
                matrix = Gf.Matrix4d(np.column_stack([shown[key].placement.T, (0, 0, 0, 1)]))
                self._changing.set(holder.GetOrderedXformOps()[0].GetAttr(), matrix, number)

    def _show(self, thing: Any, is_shown: bool, number: float) -> None:
        self._changing.set(thing.GetVisibilityAttr(), "inherited" if is_shown else "invisible", number)
