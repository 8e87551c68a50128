"""Draws one frame from one camera, by running the passes in order."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, replace

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flock3d.engine.opengl.context import Context
from flock3d.graphics.aovs import Channels, render_aovs
from flock3d.graphics.appearance import bird_paint
from flock3d.graphics.birds import BirdPass
from flock3d.graphics.canvas import Framebuffer, Size
from flock3d.graphics.frame_timer import TimerScope
from flock3d.graphics.frame_uniforms import FrameUniforms, shader_defines
from flock3d.graphics.gl import blending
from flock3d.graphics.gl.draw_call import DrawCall, Uniforms
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.lines import Lines
from flock3d.graphics.noise import noise_texture
from flock3d.graphics.overlays.text_images import Caption
from flock3d.graphics.overlays.text_layout import Rect, TextLayout
from flock3d.graphics.passes.annotations import AnnotationPass
from flock3d.graphics.passes.grading import GradingPass
from flock3d.graphics.passes.letters import LetterPass
from flock3d.graphics.passes.plate import PlacedPlate, PlateTexture
from flock3d.graphics.passes.scenery import SceneryPass
from flock3d.graphics.passes.shadow_maps import Matrix, ShadowMaps, shadow_map_size
from flock3d.graphics.passes.surroundings import Surroundings
from flock3d.graphics.passes.text import TextPass
from flock3d.graphics.quality import HIGH, Quality
from flock3d.graphics.stage.stage import Stage, stage_of
from flock3d.graphics.targets import Targets
from flock3d.graphics.view import View
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import Frame


@dataclass(frozen=True)
class _Shot:
    """What the passes of one image share."""

    frame: Frame
    stage: Stage
    view: View
    quality: Quality
    defines: Defines
    birds_only: bool


class Renderer:
    def __init__(self, gl: Context, is_live: bool = False) -> None:
        """One that `is_live` keeps a graded copy of the panorama, which is faster, but whose pixels differ a little."""
        self._gl = gl
        self._is_live = is_live
        self._programs = ProgramCache(gl)
        self._targets = Targets(gl, (1, 1), 0, is_hdr=False)
        self._frame_uniforms = FrameUniforms(gl)
        self._noise = noise_texture(gl)
        self._shadow_maps = ShadowMaps(gl)
        self._text_layout = TextLayout((1, 1))

        self._surroundings = Surroundings(gl, self._programs)
        self._scenery = SceneryPass(gl, self._programs)
        self._creatures: list[BirdPass] = []  # one for each species
        self._letters = LetterPass(gl, self._programs)
        self._plate = PlateTexture(gl)
        self._grading = GradingPass(gl, self._programs)
        self._annotations = AnnotationPass(gl, self._programs)
        self._text = TextPass(gl, self._programs)
        self._blit = DrawCall(self._programs, "screen/blit")

    def draw(
        self,
        frame: Frame,
        camera: Camera,
        size: Size,
        quality: Quality = HIGH,
        extra_lines: Iterable[Lines] = (),
        *,
        birds_only: bool = False,
        caption: Caption | None = None,
        timed: TimerScope = nullcontext,
        text_size: float | None = None,
        stacked: Iterable[Frame] = (),
        covered: Iterable[Rect] = (),
        plate_time: float | None = None,
    ) -> None:
        """Draw offscreen; `present` or `read_image` then delivers the image.

        `extra_lines` are in the scene. `birds_only` leaves all else transparent. `text_size` is in pixels.
        The birds of the `stacked` frames are drawn too, as in a multiple exposure. Labels avoid what is `covered`.
        `plate_time` is the scene's time, s, that chooses the plate's frame, if that is not the frame's own.
        """
        self._text_layout = TextLayout(size, text_size, covered)
        has_plate = bool(frame.scene.look.plate) and not birds_only
        shot = self._prepare(frame, camera, size, quality, birds_only or has_plate)
        plate_time = frame.scene_time if plate_time is None else plate_time
        plate = self._plate.place(frame.scene, plate_time, shot.view) if has_plate else None
        # Only the draws are timed. A query would also count the GPU's wait for the upload, which no quality shortens.
        with timed():
            self._draw_passes(shot, stacked, plate)
            if not birds_only:
                display = self._targets.display.framebuffer
                self._annotations.draw(display, self._text_layout, frame, camera, extra_lines, caption)
            self._targets.display.resolve()

    def present(self, framebuffer: Framebuffer, viewport: tuple[int, int, int, int]) -> None:
        """Stretch the last image over a viewport: left, bottom, width and height in pixels."""
        left, bottom, width, height = viewport
        image = self._targets.display
        framebuffer.use()
        framebuffer.viewport = viewport
        self._gl.enable_only(moderngl.NOTHING)
        sampling = moderngl.NEAREST if (width, height) == image.size else moderngl.LINEAR
        image.texture.filter = (sampling, sampling)
        image.texture.use()
        self._blit.draw_quads()
        self._text.draw(self._text_layout, framebuffer, left, bottom)

    def read_image(self, transparent: bool = False) -> Image.Image:
        image = self._targets.display.read(transparent)
        self._text_layout.paste_onto(image)
        return image

    def read_radiance(self) -> NDArray[np.float16]:
        """Of the last image of birds only, before its grading: (rows, columns, 4), premultiplied."""
        return self._targets.scene.read_hdr()

    def render_aovs(
        self, frame: Frame, camera: Camera, later: Frame, later_camera: Camera, size: Size, quality: Quality
    ) -> Channels:
        """Of the birds and the holdouts, with their motion up to a later frame."""
        view = self._prepare(frame, camera, size, quality, birds_only=True).view
        later_view = replace(view, camera=later_camera)

        def draw(uniforms: Uniforms) -> None:
            self._scenery.props.draw_aovs(later.world, later.animation_time, uniforms)
            for bird_pass, (birds, species) in zip(self._creatures, frame.groups, strict=True):
                if len(birds):
                    bird_pass.draw_aovs(birds, species, frame, later, later_camera, uniforms)

        return render_aovs(self._gl, later_view, quality.samples > 0, draw)

    def _prepare(self, frame: Frame, camera: Camera, size: Size, quality: Quality, birds_only: bool) -> _Shot:
        """Upload whatever has changed since the last frame."""
        width, height = (max(round(side * quality.resolution), 1) for side in size)
        view = View(camera, (width, height), size[0] / size[1])
        stage = stage_of(frame, camera)
        is_hdr = birds_only or (quality.high_effects and stage.is_photographic)
        if (view.size, quality.samples, is_hdr) != self._targets.format:
            stale = self._targets
            self._targets = Targets(self._gl, view.size, quality.samples, is_hdr)
            self._targets.display.framebuffer.use()  # or moderngl would later restore a released one
            stale.release()
        self._gl.blend_func = blending.OVER
        self._frame_uniforms.bind(stage, view, frame.clock)
        bind_textures({"noise": self._noise})
        self._scenery.prepare(frame.world, frame.animation_time, camera, height, quality)
        self._scenery.update_shadows(self._shadow_maps, stage.light.to_light, shadow_map_size(height, quality))
        defines = shader_defines(stage, quality, is_hdr, has_scenery=not self._scenery.is_empty)
        shot = _Shot(frame, stage, view, quality, defines, birds_only)
        self._surroundings.panorama.prepare(stage, view, defines, keeps_graded=self._is_live and not is_hdr)
        self._prepare_birds(shot)
        return shot

    def _prepare_birds(self, shot: _Shot) -> None:
        frame = shot.frame
        # A species with homes on the page is drawn as letters instead.
        groups = [(birds, species) for birds, species in frame.groups if species.name not in frame.world.homes]
        while len(self._creatures) > len(groups):
            self._creatures.pop().release()
        while len(self._creatures) < len(groups):
            self._creatures.append(BirdPass(self._gl, self._programs))
        for bird_pass, (birds, species) in zip(self._creatures, groups, strict=True):
            bird_pass.prepare(birds, species, frame, shot.view, shot.quality)

    def _draw_passes(self, shot: _Shot, stacked: Iterable[Frame], plate: PlacedPlate | None) -> None:
        self._draw_scene(shot)
        for other in stacked:
            self._stack_birds(replace(shot, frame=other))
        if self._targets.scene.is_hdr:
            self._targets.scene.resolve()
            self._grading.draw(self._targets.scene, self._targets.display, not shot.birds_only, plate)

    def _draw_scene(self, shot: _Shot) -> None:
        if shot.quality.high_effects:
            self._draw_bird_shadow_map(shot)
        self._shadow_maps.bind()
        if shot.birds_only:
            self._draw_holdouts(shot.defines)
        else:
            if shot.stage.name == "marsh":
                self._draw_reflection(shot)
            self._draw_cached_background(shot)
            self._draw_bird_shadows(shot)
        self._draw_birds(shot, self._targets.scene.framebuffer)
        if not shot.birds_only:
            self._surroundings.draw_particles(shot.stage, shot.defines)

    def _stack_birds(self, shot: _Shot) -> None:
        self._prepare_birds(shot)
        self._shadow_maps.bind()
        self._draw_birds(shot, self._targets.scene.framebuffer)

    def _draw_bird_shadow_map(self, shot: _Shot) -> None:
        def draw_casters(to_map: Matrix) -> None:
            for bird_pass in self._creatures:
                bird_pass.draw_depth(to_map)

        size = shadow_map_size(shot.view.size[1], shot.quality)
        self._shadow_maps.birds.draw_around_target(size, shot.view.camera, shot.stage.light.to_light, draw_casters)

    def _draw_holdouts(self, defines: Defines) -> None:
        """Clear to transparent, and write only the depth of the meshes that hide birds."""
        _use(self._targets.scene.framebuffer).clear()
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        self._gl.blend_func = blending.KEEP_DESTINATION
        self._scenery.props.draw(defines, only_holdouts=True)
        self._gl.blend_func = blending.OVER

    def _draw_reflection(self, shot: _Shot) -> None:
        canvas = self._targets.reflection
        mirrored = replace(shot, view=replace(shot.view, size=canvas.size, is_mirrored=True))
        self._frame_uniforms.bind(shot.stage, mirrored.view, shot.frame.clock)
        self._gl.front_face = "cw"
        self._draw_background(mirrored, _use(canvas.framebuffer))
        self._draw_birds(mirrored, canvas.framebuffer)
        self._gl.front_face = "ccw"
        self._frame_uniforms.bind(shot.stage, shot.view, shot.frame.clock)
        bind_textures({"reflection": canvas.texture})

    def _draw_cached_background(self, shot: _Shot) -> None:
        """Everything but the birds is cached while the camera rests, unless the wind or the water moves it."""
        stage, view = shot.stage, shot.view
        is_still = not shot.quality.high_effects and stage.name != "marsh"
        key = (stage.panorama_key, self._scenery.props.pose_key, view.camera.pose, view.camera.shift, shot.quality)
        canvas = self._targets.scene
        _use(canvas.framebuffer)
        self._targets.background.draw(
            canvas, key if is_still else None, lambda: self._draw_background(shot, canvas.framebuffer)
        )

    def _draw_background(self, shot: _Shot, target: Framebuffer) -> None:
        self._surroundings.draw_background(target, shot.stage, shot.frame.world, shot.view, shot.defines)
        if not shot.view.is_mirrored:
            self._scenery.draw_ground_shadows(shot.defines)
        if shot.stage.has_plants:
            self._surroundings.draw_plants(shot.stage, shot.view, shot.defines, shot.quality.high_effects)
        self._scenery.draw(shot.defines)  # last, since its cards of leaves are blended

    def _draw_bird_shadows(self, shot: _Shot) -> None:
        if shot.stage.name not in ("plain", "marsh"):  # water shows a reflection, and no shadow
            self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
            self._gl.blend_func = blending.MULTIPLY
            for bird_pass in self._creatures:
                bird_pass.draw_planar_shadows(shot.defines)
            self._gl.blend_func = blending.OVER

    def _draw_birds(self, shot: _Shot, target: Framebuffer) -> None:
        _use(target)
        for bird_pass in self._creatures:
            bird_pass.draw(shot.defines)

        # Translucent things come last, and write no depth.
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        target.depth_mask = False
        frame = shot.frame
        if frame.world.page:
            birds, species = frame.groups[0]
            paint = bird_paint(frame, birds, species)
            self._letters.draw(frame.world.page, frame, birds, paint, shot.defines)
        for bird_pass in self._creatures:
            if not shot.birds_only:
                bird_pass.draw_contact_shadows()
            bird_pass.draw_far(shot.view, shot.defines)


def _use(framebuffer: Framebuffer) -> Framebuffer:
    """Bind it, with depth writes on."""
    framebuffer.use()
    framebuffer.depth_mask = True
    return framebuffer
