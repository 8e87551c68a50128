"""The rest of the settings, folded into sections."""

from imgui_bundle import imgui

from flock3d.app.panel.everyday import EVERYDAY
from flock3d.app.panel.form import Form
from flock3d.app.panel.scene_files import SceneFiles
from flock3d.app.panel.timeline import CueList
from flock3d.app.panel.widgets import button, label
from flock3d.scene.declaration import declared_at
from flock3d.scene.settings import Scene

# Each section's settings, tables and lists of tables.
SECTIONS = {
    "Camera": ("camera",),
    "Look": ("look",),
    "Flight": ("flock",),
    "Perception": ("perception", "cohesion.whole_flock"),
    "Heading position and roost": ("goal", "roost"),
    "Leader": ("leader",),
    "Obstacles": ("avoidance", "obstacles"),
    "Predators": ("predators", "scare"),
    "Perching": ("perching", "trees", "poles"),
    "Box and text": ("world", "text"),
    "Time and seed": ("playback", "dt", "engine"),
}


def sections(form: Form, files: SceneFiles, cues: CueList) -> None:
    for title, keys in SECTIONS.items():
        if not imgui.collapsing_header(f"{title}##section"):
            continue
        if title == "Time and seed":
            _seed(form)
        for key in keys:
            kind = declared_at(Scene, key).kind
            if kind == "table":
                form.table(key, without=EVERYDAY)
            elif kind == "tables":
                form.tables(key)
            else:
                form.row(key)
        if button(f"Reset section##{title}", "Put these settings back to the scene's defaults."):
            form.session.restore_settings(keys, but=(*EVERYDAY, "look.selected"))
        imgui.spacing()
    if form.session.opened.events and imgui.collapsing_header("Cues"):
        cues.draw(form.session.runner)
    if imgui.collapsing_header("Open and save"):
        files.open_and_save()


def _seed(form: Form) -> None:
    label("seed", declared_at(Scene, "seed").help)
    imgui.set_next_item_width(imgui.get_content_region_avail().x / 2)
    if (seed := form.edited("seed")) is not None:
        form.session.restart_with_seed(seed)
    if button("New seed", "Restart with a new random seed.", first=False):
        form.session.restart_with_seed()
