"""Draws one frame from one camera, by running the passes in order."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

import moderngl
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics import plain
from flock3d.graphics.appearance import bird_paint
from flock3d.graphics.arrows import steering_overlay
from flock3d.graphics.birds import BirdPass
from flock3d.graphics.canvas import Canvas, Framebuffer, Size
from flock3d.graphics.color_scales import scale_of
from flock3d.graphics.debug_draw import perception_lines
from flock3d.graphics.environment import light_of, stage_of
from flock3d.graphics.frame_timer import TimerScope
from flock3d.graphics.frame_uniforms import FrameUniforms, shader_defines
from flock3d.graphics.gl.buffers import release
from flock3d.graphics.gl.cached_layer import CachedLayer
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import TEXTURE_UNITS, Defines, ProgramCache
from flock3d.graphics.lines import Lines
from flock3d.graphics.noise import noise_texture
from flock3d.graphics.overlays.guides import guide_lines
from flock3d.graphics.overlays.text_images import Caption
from flock3d.graphics.overlays.text_layout import TextLayout
from flock3d.graphics.passes.billboards import BillboardPass
from flock3d.graphics.passes.grass import GRASS, GrassPass
from flock3d.graphics.passes.letters import LetterPass
from flock3d.graphics.passes.lines import LinePass
from flock3d.graphics.passes.page import PagePass
from flock3d.graphics.passes.scenery import SceneryPass
from flock3d.graphics.passes.shadow_maps import Matrix, ShadowMaps, shadow_map_size
from flock3d.graphics.passes.sky import SkyPass
from flock3d.graphics.passes.terrain import TerrainPass
from flock3d.graphics.passes.text import TextPass
from flock3d.graphics.quality import HIGH, Quality
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import Frame

# Alpha accumulates as coverage, so an image that starts out empty holds premultiplied colours.
# The type is Any because moderngl's annotations lack the form with separate alpha factors.
BLEND_OVER: Any = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
BLEND_KEEP_DESTINATION = (moderngl.ZERO, moderngl.ONE)


class Renderer:
    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._programs = ProgramCache(gl)
        self._target = Canvas(gl, (1, 1))
        self._frame_uniforms = FrameUniforms(gl)
        self._noise = noise_texture(gl)
        self._shadow_maps = ShadowMaps(gl)
        self._background_layer = CachedLayer(gl)
        self._sky_layer = CachedLayer(gl)
        self._text_layout = TextLayout((1, 1))

        self._sky = SkyPass(gl, self._programs)
        self._terrain = TerrainPass(gl, self._programs)
        self._billboards = BillboardPass(gl, self._programs)
        self._page = PagePass(self._programs)
        self._scenery = SceneryPass(gl, self._programs)
        self._grass = GrassPass(gl, self._programs)
        self._creatures: list[BirdPass] = []  # one for each species
        self._letters = LetterPass(gl, self._programs)
        self._lines = LinePass(gl, self._programs)
        self._text = TextPass(gl, self._programs)
        self._blit = DrawCall(self._programs, "screen/blit")

    def draw(
        self,
        frame: Frame,
        camera: Camera,
        size: Size,
        quality: Quality = HIGH,
        marks: Iterable[Lines] = (),
        birds_only: bool = False,
        caption: Caption | None = None,
        timed: TimerScope = nullcontext,
        text_size: float | None = None,
    ) -> None:
        """Draw offscreen; `present` or `read_image` then delivers the image.

        `marks` are extra lines in the scene. `birds_only` leaves all else transparent. `text_size` is in pixels.
        """
        self._text_layout = TextLayout(size, text_size)
        self._prepare(frame, camera, size, quality)
        # Only the draws are timed. A query would also count the GPU's wait for the upload, which no quality shortens.
        with timed():
            self._draw_passes(frame, camera, quality, birds_only)
            if not birds_only:
                self._annotate(frame, camera, marks, caption)
            self._target.resolve()

    def present(self, framebuffer: Framebuffer, viewport: tuple[int, int, int, int]) -> None:
        """Stretch the last image over a viewport: left, bottom, width and height in pixels."""
        left, bottom, width, height = viewport
        framebuffer.use()
        framebuffer.viewport = viewport
        self._gl.enable_only(moderngl.NOTHING)
        sampling = moderngl.NEAREST if (width, height) == self._target.size else moderngl.LINEAR
        self._target.texture.filter = (sampling, sampling)
        self._target.texture.use()
        self._blit.draw_quads()
        self._text.draw(self._text_layout, framebuffer, left, bottom)

    def read_image(self, transparent: bool = False) -> Image.Image:
        image = self._target.read(transparent)
        self._text_layout.paste_onto(image)
        return image

    def _prepare(self, frame: Frame, camera: Camera, size: Size, quality: Quality) -> None:
        """Upload whatever has changed since the last frame."""
        width, height = (max(round(side * quality.resolution), 1) for side in size)
        self._resize((width, height), quality.samples)
        light = light_of(frame.scene)
        self._frame_uniforms.bind(frame, light, camera, (width, height))
        self._prepare_birds(frame, camera, height, quality)
        self._scenery.prepare(frame.world, camera, height, quality)
        self._scenery.update_shadow_map(self._shadow_maps.scenery, light.to_light, shadow_map_size(height, quality))

    def _resize(self, size: Size, samples: int) -> None:
        if (size, samples) == (self._target.size, self._target.samples):
            return
        stale = self._target
        self._target = Canvas(self._gl, size, samples)
        self._target.framebuffer.use()  # or moderngl would later restore the released one
        release(stale, self._background_layer, self._sky_layer)

    def _prepare_birds(self, frame: Frame, camera: Camera, height: int, quality: Quality) -> None:
        # A species with homes on the page is drawn as letters instead.
        groups = [(birds, species) for birds, species in frame.groups if species.name not in frame.world.homes]
        while len(self._creatures) > len(groups):
            self._creatures.pop().release()
        while len(self._creatures) < len(groups):
            self._creatures.append(BirdPass(self._gl, self._programs))
        for bird_pass, (birds, species) in zip(self._creatures, groups, strict=True):
            bird_pass.prepare(birds, species, frame, camera, height, quality)

    def _draw_passes(self, frame: Frame, camera: Camera, quality: Quality, birds_only: bool) -> None:
        gl = self._gl
        framebuffer = self._target.framebuffer
        defines = shader_defines(frame.scene, quality, has_scenery=not self._scenery.is_empty)
        if quality.high_effects:
            self._draw_bird_shadow_map(frame, camera, quality)
        self._shadow_maps.bind()
        self._noise.use(TEXTURE_UNITS["noise"])
        framebuffer.use()
        framebuffer.depth_mask = True
        gl.blend_func = BLEND_OVER

        if birds_only:
            self._draw_holdouts(defines)
        else:
            self._draw_cached_background(frame, camera, quality, defines)
            if not plain.is_shown(frame.scene):
                gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
                for bird_pass in self._creatures:
                    bird_pass.draw_planar_shadows(defines)
        for bird_pass in self._creatures:
            bird_pass.draw(defines)

        # Translucent things come last, and write no depth.
        gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        framebuffer.depth_mask = False
        if frame.world.page:
            birds, species = frame.groups[0]
            self._letters.draw(frame.world.page, frame.world.box, birds, bird_paint(frame, birds, species))
        for bird_pass in self._creatures:
            if not birds_only:
                bird_pass.draw_contact_shadows()
            bird_pass.draw_sprites(defines)

    def _draw_bird_shadow_map(self, frame: Frame, camera: Camera, quality: Quality) -> None:
        def draw_casters(to_map: Matrix) -> None:
            for bird_pass in self._creatures:
                bird_pass.draw_depth(to_map)

        size = shadow_map_size(self._target.size[1], quality)
        self._shadow_maps.birds.draw_around_target(size, camera, light_of(frame.scene).to_light, draw_casters)

    def _draw_holdouts(self, defines: Defines) -> None:
        """Clear to transparent, and write only the depth of the meshes that hide birds."""
        self._target.framebuffer.clear()
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._gl.blend_func = BLEND_KEEP_DESTINATION
        self._scenery.props.draw(defines, only_holdouts=True)
        self._gl.blend_func = BLEND_OVER

    def _draw_cached_background(self, frame: Frame, camera: Camera, quality: Quality, defines: Defines) -> None:
        """Everything but the birds is cached while the camera rests, and the sky also while it only translates."""
        sky_key = None
        background_key = None
        if not quality.high_effects:  # which animate the background
            look = frame.scene.look
            orientation = (camera.yaw, camera.pitch, camera.roll, camera.field_of_view, camera.shift)
            sky_key = (look.stage, look.time_of_day, look.sun, look.clouds, orientation, quality)
            background_key = (sky_key, frame.world, *camera.eye.tolist(), camera.distance)
        self._background_layer.draw(
            self._target, background_key, lambda: self._draw_background(frame, camera, quality, defines, sky_key)
        )

    def _draw_background(
        self, frame: Frame, camera: Camera, quality: Quality, defines: Defines, sky_key: object
    ) -> None:
        gl = self._gl
        world = frame.world
        stage = stage_of(frame.scene)
        self._target.framebuffer.clear()
        gl.enable_only(moderngl.NOTHING)
        if world.page:
            self._page.draw(world.page, world.box)
        elif plain.is_shown(frame.scene):
            self._target.framebuffer.clear(*plain.BACKGROUND, 1)
            gl.enable_only(moderngl.BLEND)
            self._lines.draw(plain.floor_grid(world.box))
        else:
            self._sky_layer.draw(self._target, sky_key, lambda: self._sky.draw(stage, defines))
            self._draw_landscape(stage, quality, defines)
        gl.enable_only(moderngl.BLEND)
        self._scenery.draw_ground_shadows(defines)
        gl.enable_only(moderngl.DEPTH_TEST)
        self._scenery.draw(defines)
        has_own_ground = any(prop.is_ground for prop in self._scenery.props.visible)
        if quality.high_effects and stage in GRASS and not has_own_ground:
            self._grass.draw(stage, camera, self._target.size, defines)

    def _draw_landscape(self, stage: str, quality: Quality, defines: Defines) -> None:
        self._terrain.draw(stage, quality, defines)
        self._target.framebuffer.depth_mask = False
        if stage == "marsh" and quality.high_effects:
            for bird_pass in self._creatures:
                bird_pass.draw_reflections(defines)
        if stage != "sea":
            self._billboards.draw(stage, defines)
        self._target.framebuffer.depth_mask = True

    def _annotate(self, frame: Frame, camera: Camera, marks: Iterable[Lines], caption: Caption | None) -> None:
        """Draw the overlays' lines, and lay out their text."""
        text = self._text_layout
        self._lines.draw([*guide_lines(frame, camera), *marks])
        self._gl.enable_only(moderngl.BLEND)  # nothing hides the selected bird's overlays
        arrows, labels = steering_overlay(frame, camera, text.size, text.em)
        self._lines.draw([*perception_lines(frame, camera), *arrows])
        scale = scale_of(frame)
        if scale:
            text.add_legend(scale)
        if caption:
            text.add_caption(caption)
        for label in labels:
            text.add_label(label)
