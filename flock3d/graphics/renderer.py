"""The passes, in order."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

import moderngl
import numpy as np
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics import plain
from flock3d.graphics.arrows import arrows
from flock3d.graphics.birds import BirdPass
from flock3d.graphics.canvas import Canvas
from flock3d.graphics.coloring import instance_colors, scale_of
from flock3d.graphics.debug_draw import debug_draw
from flock3d.graphics.frame_uniforms import Stage, defines_of, light_of, stage_of
from flock3d.graphics.gl.cached_layer import Still
from flock3d.graphics.gl.programs import UNITS, Defines, Shaders, Size, program, release
from flock3d.graphics.lines import LinePass, Lines
from flock3d.graphics.noise import noise_texture
from flock3d.graphics.overlays.guides import guides
from flock3d.graphics.overlays.text import Caption, Cards
from flock3d.graphics.passes.grass import GROWTH, Grass
from flock3d.graphics.passes.letters import Notebook
from flock3d.graphics.passes.scenery import Scenery
from flock3d.graphics.passes.shadow_maps import Matrix, Shadows
from flock3d.graphics.passes.sky import Backdrop
from flock3d.graphics.quality import HIGH, Quality
from flock3d.graphics.stopwatch import Timed
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import Frame

Target = moderngl.Framebuffer

# Alpha builds up as coverage, so a picture begun empty holds premultiplied colours.
COVERING: Any = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
SHADOW_MAPS = (512, 4096)  # pixels a side, the least and the most
BIRD_SHADOWS_REACH = 2.0  # half heights of the picture, round the camera's target


class Renderer:
    def __init__(self, gl: Context) -> None:
        self._gl, self._shaders = gl, Shaders(gl)
        self._stage, self._shadows, self._lines = Stage(gl), Shadows(gl), LinePass(gl)
        self._backdrop, self._grass = Backdrop(gl, self._shaders), Grass(gl, self._shaders)
        self._scenery = Scenery(gl, self._shaders)
        self._creatures: list[BirdPass] = []  # one for each species
        self._notebook, self._noise = Notebook(gl), noise_texture(gl)
        self._cards, self._map_size = Cards(gl), SHADOW_MAPS[0]
        self._present = gl.vertex_array(program(gl, "screen/blit"), [])
        self._canvas = Canvas(gl, (1, 1))
        self._still_scene, self._still_sky = Still(gl), Still(gl)

    def draw(
        self,
        frame: Frame,
        camera: Camera,
        size: Size,
        quality: Quality = HIGH,
        marks: Iterable[Lines] = (),
        birds_only: bool = False,
        caption: Caption | None = None,
        timed: Timed = nullcontext,
        text_size: float | None = None,
    ) -> None:
        """Make a picture, for `present` or `picture` to deliver. `text_size` is in pixels."""
        self._cards.begin(size, text_size)
        self._prepare(frame, camera, size, quality)
        # Only the draws are timed. A GPU would count its wait for the birds to be packed, which no quality shortens.
        with timed():
            self._draw_passes(frame, camera, quality, birds_only)
            if not birds_only:
                self._annotate(frame, camera, marks, caption)
            self._canvas.finish()

    def _prepare(self, frame: Frame, camera: Camera, size: Size, quality: Quality) -> None:
        gl, light = self._gl, light_of(frame.scene)
        size = (max(round(size[0] * quality.resolution), 1), max(round(size[1] * quality.resolution), 1))
        if (size, quality.samples) != (self._canvas.size, self._canvas.samples):
            stale, self._canvas = self._canvas, Canvas(gl, size, quality.samples)
            self._canvas.target.use()  # moderngl would go back to one that is released
            release(stale, self._still_scene, self._still_sky)
        self._stage.use(frame, light, camera, size)
        # Letters are not drawn as models.
        groups = [(birds, species) for birds, species in frame.groups if species.name not in frame.world.homes]
        release(*self._creatures[len(groups) :])
        self._creatures[len(groups) :] = [BirdPass(gl, self._shaders) for _ in groups[len(self._creatures) :]]
        for creature, (birds, species) in zip(self._creatures, groups, strict=True):
            creature.prepare(birds, species, frame, camera, size[1], quality)
        self._scenery.prepare(frame.world, camera, size[1], quality)
        self._map_size = int(np.clip(2 ** round(np.log2(size[1] * (1.5 + 1.5 * quality.lavish))), *SHADOW_MAPS))
        self._scenery.map_shadows(self._shadows.of_scenery, light.to_light, self._map_size)

    def _map_birds_shadows(self, frame: Frame, camera: Camera) -> None:
        def cast(to_map: Matrix) -> None:
            for creature in self._creatures:
                creature.cast(to_map)

        # Its size changes by steps, or the shadows would shimmer as the camera draws back.
        reach = 1.25 ** np.ceil(np.log(BIRD_SHADOWS_REACH * camera.distance * camera.spread) / np.log(1.25))
        around = np.asarray(camera.target) + reach * np.vstack([np.eye(3), -np.eye(3)]) * 1.3
        self._shadows.of_birds.draw(self._map_size, around, light_of(frame.scene).to_light, cast, sunward=4 * reach)

    def _draw_passes(self, frame: Frame, camera: Camera, quality: Quality, birds_only: bool) -> None:
        gl, target, page, box = self._gl, self._canvas.target, frame.world.page, frame.world.box
        creatures, defines = self._creatures, defines_of(frame, quality, not self._scenery.is_empty)
        if quality.lavish:
            self._map_birds_shadows(frame, camera)
        self._shadows.use()
        self._noise.use(UNITS["noise"])
        target.use()
        target.depth_mask = True
        gl.blend_func = COVERING
        if birds_only:
            self._hold_out(defines)
        else:
            self._set_the_scene(frame, camera, quality, defines)
            gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
            for creature in () if plain.is_shown(frame.scene) else creatures:
                creature.draw_shadows(defines)
        for creature in creatures:
            creature.draw(defines)
        gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        target.depth_mask = False
        if page:
            self._notebook.draw_letters(page, box, frame.birds, instance_colors(frame, *frame.groups[0]))
        for creature in creatures:
            if not birds_only:
                creature.draw_contacts()
            creature.draw_sprites(defines)

    def _hold_out(self, defines: Defines) -> None:
        """An empty picture, but for the depth of the meshes that hide birds."""
        self._canvas.target.clear()
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._gl.blend_func = (moderngl.ZERO, moderngl.ONE)
        self._scenery.props.draw(defines, only_holdouts=True)
        self._gl.blend_func = COVERING

    def _annotate(self, frame: Frame, camera: Camera, marks: Iterable[Lines], caption: Caption | None) -> None:
        self._lines.draw([*guides(frame, camera), *marks])
        self._gl.enable_only(moderngl.BLEND)
        shafts, labels = arrows(frame, camera, self._cards.size, self._cards.em)
        self._lines.draw([*debug_draw(frame, camera), *shafts])
        for card in filter(None, (scale_of(frame), caption, *labels)):
            self._cards.add(card)

    def _set_the_scene(self, frame: Frame, camera: Camera, quality: Quality, defines: Defines) -> None:
        """Draw all but the birds. Unless things stir, it is copied while the camera rests."""
        look, pose = frame.scene.look, (camera.yaw, camera.pitch, camera.roll, camera.field_of_view, camera.shift)
        sky = None if quality.lavish else (look.stage, look.time_of_day, look.sun, look.clouds, pose, quality)
        showing = sky and (sky, frame.world, *camera.eye.tolist(), camera.distance)
        self._still_scene.draw(self._canvas, showing, lambda: self._draw_scene(frame, camera, quality, defines, sky))

    def _draw_scene(self, frame: Frame, camera: Camera, quality: Quality, defines: Defines, sky: object) -> None:
        """The sky is infinitely far away, so a camera that only tracks leaves that as it was."""
        gl, world, target = self._gl, frame.world, self._canvas.target
        target.clear()
        gl.enable_only(moderngl.NOTHING)
        stage, has_own_ground = stage_of(frame.scene), any(prop.is_ground for prop in self._scenery.props.shown)
        if world.page:
            self._notebook.draw_page(world.page, world.box)
        elif plain.is_shown(frame.scene):
            target.clear(*plain.PAPER, 1)
            gl.enable_only(moderngl.BLEND)
            self._lines.draw(plain.floor(world.box))
        else:
            self._still_sky.draw(self._canvas, sky, lambda: self._backdrop.draw_sky(stage, defines))
            self._draw_land(stage, defines)
        gl.enable_only(moderngl.BLEND)
        self._scenery.draw_shadows(defines)
        gl.enable_only(moderngl.DEPTH_TEST)
        self._scenery.draw(defines)
        if quality.lavish and stage in GROWTH and not has_own_ground:
            self._grass.draw(stage, camera, target.size, defines)

    def _draw_land(self, stage: str, defines: Defines) -> None:
        self._backdrop.draw_ground(defines)
        self._canvas.target.depth_mask = False
        for creature in self._creatures if {"MARSH", "LAVISH"} <= set(defines) else ():
            creature.draw_sprites((*defines, "MIRRORED"), of_all=True)
        if stage != "sea":
            self._backdrop.draw_plants(stage, defines)
        self._canvas.target.depth_mask = True

    def present(self, target: Target, viewport: tuple[int, int, int, int]) -> None:
        """Stretch the last picture over part of a target: left, bottom, width and height in pixels."""
        target.use()
        target.viewport = viewport
        self._gl.enable_only(moderngl.NOTHING)
        sampling = moderngl.NEAREST if viewport[2:] == self._canvas.size else moderngl.LINEAR
        self._canvas.texture.filter = (sampling, sampling)
        self._canvas.texture.use()
        self._present.render(moderngl.TRIANGLE_STRIP, 4)
        self._cards.present(target, *viewport[:2])

    def picture(self, transparent: bool = False) -> Image.Image:
        return self._cards.laid_on(self._canvas.read(transparent))
