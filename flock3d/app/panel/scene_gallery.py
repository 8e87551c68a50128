"""The gallery of bundled scenes, and the recent files."""

from functools import cache
from pathlib import Path

from imgui_bundle import ImVec2, imgui
from PIL import Image

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.ui.containers import dialog
from flock3d.app.ui.theme import ACCENT
from flock3d.app.ui.widgets import button, elide, tooltip
from flock3d.engine.opengl.context import Context
from flock3d.graphics.gl.textures import image_texture
from flock3d.scene.files.catalog import Entry, catalog, catalog_entries
from flock3d.scene.files.storage import load_scene

SIZE = (78, 46)  # em
MIN_TILE_WIDTH = 11.5  # em
PICTURE_SIZE = (320, 180)


class SceneGallery:
    def __init__(self, gl: Context, file_actions: FileActions) -> None:
        self._gl = gl
        self._file_actions = file_actions
        self._should_open = False
        self._atlas: imgui.ImTextureRef | None = None  # the pictures, one below the other

    def open(self) -> None:
        self._should_open = True

    def draw(self, current: str, recent: list[str]) -> None:
        should_open, self._should_open = self._should_open, False
        with dialog("Scenes", should_open, SIZE) as is_open:
            if not is_open:
                return
            imgui.begin_child("tiles", ImVec2(0, -imgui.get_frame_height_with_spacing()))
            chosen = self._draw_groups(current) + _draw_recent(recent)
            imgui.end_child()
            if button("Close##gallery", "Esc does the same.") or chosen:
                imgui.close_current_popup()
        if chosen:
            self._file_actions.open(chosen[0])

    def _draw_groups(self, current: str) -> list[str]:
        """Returns the scenes that were clicked."""
        gap = imgui.get_style().item_spacing.x
        free_width = imgui.get_content_region_avail().x + gap
        columns = max(int(free_width / (MIN_TILE_WIDTH * imgui.get_font_size())), 1)
        chosen = []
        for title, entries in catalog().items():
            imgui.separator_text(title)
            for index, entry in enumerate(entries):
                if index % columns:
                    imgui.same_line()
                if self._draw_tile(entry, max(free_width / columns - gap, 1), entry.name == current):
                    chosen.append(entry.name)
        return chosen

    def _draw_tile(self, entry: Entry, width: float, is_current: bool) -> bool:
        em = imgui.get_font_size()
        picture_size = ImVec2(width, width * PICTURE_SIZE[1] / PICTURE_SIZE[0])
        corner = imgui.get_cursor_screen_pos()
        clicked = imgui.button(f"##{entry.name}", picture_size + ImVec2(0, 1.5 * em))
        if imgui.is_item_hovered():
            tooltip(f"{_description(entry.name)}\nIts name is {entry.name}.")
        entries = catalog_entries()
        top, bottom = ((entries.index(entry) + edge) / len(entries) for edge in (0.01, 0.99))
        draw_list = imgui.get_window_draw_list()
        draw_list.add_image(self._texture(), corner, corner + picture_size, ImVec2(0, top), ImVec2(1, bottom))
        text_corner = corner + ImVec2(0.3 * em, picture_size.y + 0.25 * em)
        draw_list.add_text(text_corner, imgui.get_color_u32(imgui.Col_.text), elide(entry.title, width - 0.6 * em))
        if is_current:
            draw_list.add_rect(corner, imgui.get_item_rect_max(), imgui.get_color_u32(ACCENT), thickness=0.2 * em)
        return clicked

    def _texture(self) -> imgui.ImTextureRef:
        if self._atlas is None:
            width, height = PICTURE_SIZE
            atlas = Image.new("RGB", (width, height * len(catalog_entries())))
            for index, entry in enumerate(catalog_entries()):
                with Image.open(entry.picture) as picture:
                    atlas.paste(picture, (0, index * height))
            self._atlas = imgui.ImTextureRef(image_texture(self._gl, atlas.convert("RGBA")).glo)
        return self._atlas


def _draw_recent(recent: list[str]) -> list[str]:
    """Returns the files that were clicked."""
    if recent:
        imgui.separator_text("Your recent files")
    chosen = []
    for index, path in enumerate(recent):
        if imgui.selectable(f"##recent {index}", False)[0]:
            chosen.append(path)
        tooltip(path)
        imgui.same_line()
        imgui.text_unformatted(Path(path).name)
        imgui.spacing()
    return chosen


@cache
def _description(bundled_scene: str) -> str:
    return load_scene(bundled_scene).description
