"""Spies on imgui and moderngl: where each widget is on screen, and which OpenGL objects are alive."""

import moderngl
from imgui_bundle import imgui

WIDGETS = (
    "button",
    "small_button",
    "checkbox",
    "slider_float",
    "slider_int",
    "drag_float",
    "drag_float3",
    "input_text",
    "combo",
    "radio_button",
    "selectable",
    "collapsing_header",
    "begin_combo",
    "tree_node_ex",
    "input_text_with_hint",
)
GL_FACTORIES = ("buffer", "texture", "framebuffer", "renderbuffer", "depth_renderbuffer", "vertex_array", "program")


class Places(dict):
    """Each widget's (left, top, right, bottom), by its label in ASCII. "settings" is the part that scrolls."""

    def __init__(self):
        self.scrolling = set()


def watch_widgets(patch=setattr):
    """Patch imgui's widgets to record their rectangles in the `Places` that is returned."""
    places = Places()

    def watching(widget):
        def watched(label, *arguments, **options):
            corner = imgui.get_cursor_screen_pos()
            width = imgui.calc_item_width()
            window = imgui.internal.get_current_window().name
            origin = imgui.get_window_pos()
            size = imgui.get_window_size()
            result = widget(label, *arguments, **options)
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            place = (low.x, low.y, high.x, high.y)
            if "combo" in widget.__name__:  # an open combo's last item is its list
                place = (corner.x, corner.y, corner.x + width, corner.y + imgui.get_frame_height())
            name = label.encode("ascii", "ignore").decode().strip(" #")
            name = name.rpartition("###")[2]  # whose text varies
            places[name] = place
            places.scrolling.discard(name)  # a lesson shows its control a second time
            if "settings" in window or "tiles" in window:
                places["settings"] = (origin.x, origin.y, origin.x + size.x, origin.y + size.y)
                places.scrolling.add(name)
            return result

        return watched

    for name in WIDGETS:
        patch(imgui, name, watching(getattr(imgui, name)))
    return places


def point_in(place, across=0.5):
    left, top, right, bottom = place
    return round(left + across * (right - left)), round((top + bottom) / 2)


def on_screen(viewer, point):
    """Where a point of the world is in the window."""
    width, height = viewer.scene_view.size
    ((right, up),), _ = viewer.scene_view.cameras[0].project([point])
    return round(viewer.panel.width + (width + right * height) / 2), round((1 - up) * height / 2)


class GlObjects:
    """Tracks the OpenGL objects that are made from now on."""

    def __init__(self, patch=setattr):
        self._objects = []
        for name in GL_FACTORIES:
            patch(moderngl.Context, name, self._tracking(getattr(moderngl.Context, name)))

    def count(self):
        """How many have not been released."""
        self._objects = [each for each in self._objects if not _is_released(each)]
        return sum(map(_may_leak, self._objects))

    def release(self, shared):
        """Release all but those `shared`, and the programs: one is still in use, and imgui would go back to it."""
        for each in self._objects:
            if not isinstance(each, moderngl.Program) and each not in shared:
                each.release()

    def _tracking(self, factory):
        def make(*arguments, **options):
            made = factory(*arguments, **options)
            self._objects.append(made)
            return made

        return make


def _is_released(gl_object):
    return isinstance(gl_object.mglo, moderngl.InvalidObject)


def _may_leak(gl_object):
    """Programs and their vertex arrays are cached for each set of defines. An array leaks only if its buffer goes."""
    if isinstance(gl_object, moderngl.VertexArray):
        return bool(gl_object.index_buffer) and _is_released(gl_object.index_buffer)
    return not isinstance(gl_object, moderngl.Program)
