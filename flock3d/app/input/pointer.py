"""What the pointer does in the picture besides moving the camera: selecting, dragging, placing and scaring."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np
from imgui_bundle import ImVec2, imgui
from numpy.typing import NDArray

from flock3d.app.editing.session import Session
from flock3d.app.input.camera_control import has_dragged
from flock3d.app.input.gizmos import Handle, Thing, things_in
from flock3d.app.input.placing import can_move_one_bird, put_down, remove_hunter, within
from flock3d.app.input.viewport import View
from flock3d.graphics import plain
from flock3d.graphics.director import FOLLOWING
from flock3d.graphics.lines import Lines
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.sim.frame import Frame, Individual, joined, sides

REACH = 1.1  # font sizes; a click this near a bird counts
CLOSE = 0.5  # font sizes, for a thing, and for a bird in front of one
SCARE_KEY = imgui.Key.c

Tool = Literal["tree", "obstacle", "predator"]


class Grip(NamedTuple):
    anchor: Point  # where what is held was when it was taken
    offset: NDArray[Any]  # (2,) from the pointer to that, in the picture
    height: float | None  # m, of the level plane that it slides in; else it keeps its depth
    move: Callable[[Point], None]


class Pointer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.tool: Tool | None = None  # what the next click puts down
        self.selected: str | None = None  # the key of a thing; a selected bird is part of the scene
        self._pointed_at: str | None = None
        self._pressed_on: int | str | None = None  # a bird's id or a thing's key
        self._grip: Grip | None = None
        self._things: tuple[object, dict[str, Thing]] = (None, {})
        self._is_click = self._scaring = False
        self._scene_name = session.name

    @property
    def things(self) -> dict[str, Thing]:
        scene, world = self._session.tuned, sides(self._session.runner.latest)[-self._session.tunes_second].world
        source = (
            scene.goal,
            scene.curve,
            scene.formation,
            scene.species,
            scene.obstacles,
            scene.trees,
            scene.poles,
            scene.meshes,
            scene.look.guides,
            world,
        )
        if source != self._things[0]:
            self._things = (source, things_in(scene, world))
        return self._things[1]

    @property
    def is_dragging(self) -> bool:
        return self._grip is not None

    @property
    def marked(self) -> dict[Thing, float]:
        """The things to outline, and how strongly."""
        strengths = {self._pointed_at: 0.5, self.selected: 1.0}
        return {thing: strengths[key] for key, thing in self.things.items() if key in strengths}

    def outlines(self, camera: Camera) -> list[Lines]:
        return [lines for thing, opacity in self.marked.items() for lines in thing.outline(camera, opacity)]

    def obey(self, frame: Frame, view: View, in_view: bool, may_drag: bool) -> bool:
        """A click picks what was under the pointer when the button went down. Returns whether it holds anything."""
        if self._scene_name != self._session.name:
            self._scene_name, self.tool, self.selected = self._session.name, None, None
        if self.selected not in self.things or frame.scene.look.selected is not None:
            self.selected = None
        if not imgui.is_mouse_down(0) or imgui.is_mouse_clicked(0):
            self._hover(frame, view, in_view and may_drag and not self.tool)
        if imgui.is_mouse_clicked(0):
            self._press(frame, view, in_view, may_drag)
        self._is_click &= not has_dragged(0)
        grip = self._grip
        if grip and not self._is_click and (imgui.get_io().mouse_delta.x or imgui.get_io().mouse_delta.y):
            self._drag(grip, frame, view)
        if imgui.is_mouse_released(0):
            self._grip = None
            if self._is_click:
                self._click(view)
        return grip is not None

    def select(self, chosen: int | str | None) -> None:
        self.selected = chosen if isinstance(chosen, str) else None
        self._session.change({"look.selected": chosen if isinstance(chosen, int) else None})

    def delete(self) -> None:
        """The selected thing, or hunter."""
        session, (table, _, index) = self._session, (self.selected or "").rpartition(".")
        found = sides(session.runner.latest)[-session.tunes_second].find(session.scene.look.selected)
        if index.isdecimal() and self.selected in self.things:
            session.remove(table, int(index))
        elif self.selected in self.things:
            session.tune({f"{self.selected}.weight": 0})
        elif found and found.species.hunts and not session.is_replay:
            remove_hunter(session, found)
        self.selected = None

    def scare(self, view: View, enabled: bool) -> None:
        camera, scare = view.camera, self._session.scene.scare
        if enabled and imgui.is_key_down(SCARE_KEY) and imgui.is_mouse_pos_valid():
            line = {"position": camera.eye.round(3), "direction": camera.ray(view.pointer).round(5)}
            if not scare.active or any(tuple(value) != getattr(scare, name) for name, value in line.items()):
                self._session.change({"scare": {"active": True, **line}})
            radius = scare.radius / (camera.distance * camera.spread) * view.size[1] / 2
            at = imgui.get_io().mouse_pos
            imgui.get_background_draw_list().add_circle(
                ImVec2(at.x, at.y), min(radius, view.size[1]), 0xC03C10E4, 48, thickness=2
            )
            self._scaring = True
        elif self._scaring:
            self._session.change({"scare.active": False})
            self._scaring = False

    def _hover(self, frame: Frame, view: View, enabled: bool) -> None:
        thing = self._thing_under(view) if enabled else None
        self._pointed_at = thing.key if thing and self._drags_at_once(thing) else None
        if self._pointed_at or (enabled and (self._handle_under(view) or self._bird_to_drag(frame, view))):
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_all)

    def _press(self, frame: Frame, view: View, in_view: bool, may_drag: bool) -> None:
        self._is_click, self._grip, io = in_view, None, imgui.get_io()
        if not in_view or self.tool:
            return
        thing, bird = self._thing_under(view), self._bird_to_drag(frame, view)
        nearest = _bird_under(frame, view, CLOSE if thing else REACH)
        self._pressed_on = thing.key if thing and nearest is None else nearest
        if not may_drag or io.key_shift or io.key_alt:
            return
        if handle := self._handle_under(view):
            self._pressed_on, self._grip = self.selected, self._grip_on_handle(handle, view)
        elif bird:
            self._grip = self._grip_on_bird(bird, frame, view)
        elif thing and self._drags_at_once(thing):
            self._grip = self._grip_on_thing(thing, frame, view)

    def _click(self, view: View) -> None:
        self._is_click = False
        if self.tool:
            tool, self.tool = self.tool, None
            self.select(put_down(self._session, tool, view))
        else:
            self.select(self._pressed_on)

    def _drag(self, grip: Grip, frame: Frame, view: View) -> None:
        place = view.pointer + grip.offset
        if grip.height is None:
            grip.move(view.as_deep_as(grip.anchor, place))
        else:
            grip.move(view.on_level(grip.height, place, frame.world.box))

    def _grip_on_bird(self, bird: Individual, frame: Frame, view: View) -> Grip:
        def move(point: Point) -> None:
            with self._session.history.step("moving a bird"):
                position = within(frame.world.box, point, 0).round(3)
                self._session.runner.place_bird(bird.species.name, bird.row, positions=position)

        return Grip(
            bird.position, _offset(bird.position, view), bird.position[1] if frame.world.box.flat else None, move
        )

    def _grip_on_thing(self, thing: Thing, frame: Frame, view: View) -> Grip:
        def move(point: Point) -> None:
            self.select(thing.key)
            self._session.tune(
                thing.moved_to(point if thing.stands else within(frame.world.box, point, thing.radii[0]))
            )

        return Grip(thing.anchor, _offset(thing.anchor, view), 0.0 if thing.stands else None, move)

    def _grip_on_handle(self, handle: Handle, view: View) -> Grip:
        def move(point: Point) -> None:
            self._session.tune(handle.moved_to(point if handle.slides else _above(handle.place, eye, point)))

        eye = view.camera.eye
        return Grip(handle.place, _offset(handle.place, view), handle.place[1] if handle.slides else None, move)

    def _handle_under(self, view: View) -> Handle | None:
        handles = self.things[self.selected].handles if self.selected in self.things else ()
        return next(
            (each for each in handles if view.from_pointer([each.place])[0] < REACH * imgui.get_font_size()), None
        )

    def _drags_at_once(self, thing: Thing) -> bool:
        return thing.key == self.selected or not thing.is_selected_first

    def _thing_under(self, view: View) -> Thing | None:
        """The selected one if it is there, and else the nearest to the eye."""
        things, eye = list(self.things.values()), view.camera.eye
        if not things:
            return None
        owners = np.repeat(np.arange(len(things)), [len(thing.radii) for thing in things])
        centers, radii = (np.concatenate([getattr(each, name) for each in things]) for name in ("centers", "radii"))
        distances = np.linalg.norm(centers - eye, axis=1) - radii
        hits = (view.from_pointer(centers, radii) < CLOSE * imgui.get_font_size()) & (distances > 0)
        under = [things[owner] for owner in owners[hits][np.argsort(distances[hits] * (radii[hits] > 0))]]
        return next((thing for thing in under if thing.key == self.selected), next(iter(under), None))

    def _bird_to_drag(self, frame: Frame, view: View) -> Individual | None:
        found = frame.find(frame.scene.look.selected)
        # A camera that follows the bird would run away with it.
        stays = frame.scene.camera.mode not in FOLLOWING
        if not (found and stays and self._session.runner.paused) or not can_move_one_bird(self._session):
            return None
        span = found.wingspan * plain.magnification(frame, found.species, view.camera)
        return found if view.from_pointer([found.position], 0.5 * span)[0] < REACH * imgui.get_font_size() else None


def _above(place: Point, eye: Point, point: Point) -> Point:
    """The point straight above or below `place` that is nearest to the line of sight through `point`."""
    ray, offset = (point - eye) / np.linalg.norm(point - eye), place - eye
    rise = (offset @ ray * ray[1] - offset[1]) / max(1 - ray[1] ** 2, 0.05)
    return np.array([place[0], place[1] + rise, place[2]])


def _offset(point: Point, view: View) -> NDArray[Any]:
    offset: NDArray[Any] = view.camera.project([point])[0][0] - view.pointer
    return offset


def _bird_under(frame: Frame, view: View, reach: float) -> int | None:
    everyone = list(frame.species.values())
    spans = [birds.wingspans(each) * plain.magnification(frame, each, view.camera) for birds, each in frame.groups]
    gaps = view.from_pointer(joined(everyone, "positions"), 0.3 * np.concatenate(spans))
    return (
        int(joined(everyone, "ids")[gaps.argmin()])
        if gaps.min(initial=np.inf) < reach * imgui.get_font_size()
        else None
    )
