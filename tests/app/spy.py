"""Finding the panel's widgets on screen, so that tests can use them as a user does."""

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


class Places(dict):
    """Each widget's (left, top, right, bottom), by its label in ASCII. "settings" is the part that scrolls."""

    def __init__(self):
        self.scrolling = set()


def watch_widgets(patch=setattr):
    """Returns places that are kept up to date."""
    places = Places()

    def watching(widget):
        def watched(label, *arguments, **options):
            corner, width = imgui.get_cursor_screen_pos(), imgui.calc_item_width()
            window, origin, size = (
                imgui.internal.get_current_window().name,
                imgui.get_window_pos(),
                imgui.get_window_size(),
            )
            result = widget(label, *arguments, **options)
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            place = (low.x, low.y, high.x, high.y)
            if "combo" in widget.__name__:  # an open combo's last item is its list
                place = (corner.x, corner.y, corner.x + width, corner.y + imgui.get_frame_height())
            name = label.encode("ascii", "ignore").decode().strip(" #")
            name = "Next" if name.endswith("###Next") else name
            places[name] = place
            places.scrolling.discard(name)  # a lesson shows its control a second time
            if "settings" in window:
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
    (width, height), (((right, up),), _) = viewer._size, viewer._cameras[0].project([point])
    return round(viewer._panel.width + (width + right * height) / 2), round((1 - up) * height / 2)


def watch_gl_objects(patch=setattr):
    """Returns a function that counts the OpenGL objects made from now on that have not been released.

    Its `release` frees them, but for the programs: one is still in use, and imgui would go back to it.
    """
    made = []

    def watching(make):
        return lambda *arguments, **options: made.append(make(*arguments, **options)) or made[-1]

    for name in ("buffer", "texture", "framebuffer", "renderbuffer", "depth_renderbuffer", "vertex_array", "program"):
        patch(moderngl.Context, name, watching(getattr(moderngl.Context, name)))

    def counts(each):
        """A program and its vertex arrays are kept for each set of defines met, and leak only if their buffers go."""
        if isinstance(each, moderngl.VertexArray):
            return bool(each.index_buffer) and isinstance(each.index_buffer.mglo, moderngl.InvalidObject)
        return not isinstance(each, moderngl.Program)

    def count():
        made[:] = [each for each in made if not isinstance(each.mglo, moderngl.InvalidObject)]
        return sum(map(counts, made))

    count.release = lambda: [each.release() for each in made if not isinstance(each, moderngl.Program)]
    return count
