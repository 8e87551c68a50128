"""All that is drawn of a stage: the panorama, the ground and its plants; the page; or the plain background."""

import moderngl

from flock3d.engine.opengl.context import Context
from flock3d.graphics import plain
from flock3d.graphics.canvas import Framebuffer
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.passes.ground import GroundPass
from flock3d.graphics.passes.lines import LinePass
from flock3d.graphics.passes.page import PagePass
from flock3d.graphics.passes.panorama import PanoramaPass
from flock3d.graphics.passes.particles import ParticlePass
from flock3d.graphics.passes.plants import PlantPass
from flock3d.graphics.passes.scrub import BUSH, BUSH_IMPOSTOR, REED_IMPOSTOR, ScrubPass
from flock3d.graphics.stage.baked import GROUND_TILES
from flock3d.graphics.stage.reed_beds import visible_clumps
from flock3d.graphics.stage.scrub import visible_bushes
from flock3d.graphics.stage.stage import Stage
from flock3d.graphics.view import View
from flock3d.scene.world.world import World


class Surroundings:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self.panorama = PanoramaPass(gl, programs)
        self._ground = GroundPass(gl, programs)
        self._plants = PlantPass(gl, programs)
        self._scrub = ScrubPass(gl, programs)
        self._particles = ParticlePass(gl, programs)
        self._page = PagePass(programs)
        self._lines = LinePass(gl, programs)

    def draw_background(self, target: Framebuffer, stage: Stage, world: World, view: View, defines: Defines) -> None:
        """Clear the target, and fill it. What is drawn later covers all of this."""
        target.clear(color=(*plain.BACKGROUND, 1) if stage.name == "plain" else (0, 0, 0, 1))
        if world.page:
            self._gl.enable_only(moderngl.NOTHING)
            self._page.draw(world.page, world.box)
        elif stage.name == "plain":
            self._gl.enable_only(moderngl.BLEND)
            self._lines.draw(plain.floor_grid(world.box))
        else:
            if stage.name in GROUND_TILES and not view.is_mirrored:
                self._ground.draw(stage, view, defines)
            target.depth_mask = False
            self.panorama.draw(stage, defines)
            target.depth_mask = True

    def draw_plants(self, stage: Stage, view: View, defines: Defines, has_high_effects: bool) -> None:
        if stage.name == "meadow":
            self._scrub.draw(BUSH if has_high_effects else BUSH_IMPOSTOR, visible_bushes(stage.scale, view), defines)
        if stage.name in GROUND_TILES and has_high_effects:
            self._plants.draw(stage, view, defines)
        elif stage.name == "marsh" and not view.is_mirrored:
            self._scrub.draw(REED_IMPOSTOR, visible_clumps(view), defines)

    def draw_particles(self, stage: Stage, defines: Defines) -> None:
        if stage.name == "sea":
            self._particles.draw(defines)
