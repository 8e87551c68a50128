"""The rest of the settings, folded into sections."""

from imgui_bundle import imgui

from flock3d.app.file_actions import FileActions
from flock3d.app.panel.everyday import EVERYDAY
from flock3d.app.panel.experiments import save_buttons
from flock3d.app.panel.form import Form
from flock3d.app.panel.scene_files import SceneFiles
from flock3d.app.panel.species import SpeciesList
from flock3d.app.panel.timeline import CueList
from flock3d.app.panel.widgets import button, label
from flock3d.app.session import Session
from flock3d.declare import declarations, declared_at
from flock3d.scene.settings import RULES, Scene

MODELS = ("flock.model", "predators.model")

# Each section's settings, tables and lists of tables.
GROUPED = {
    "Camera": ("camera",),
    "Look": ("look",),
    "Measures": ("measures",),
    "Models": MODELS,
    "Flight": ("flock", "aerodynamics"),
    "Species": ("species",),
    "Perception": ("perception", "cohesion.border", "cohesion.whole_flock", "separation.nearest_only", "turn_copying"),
    "Heading position and roost": ("goal", "roost"),
    "Obstacles": ("avoidance", "obstacles"),
    "Predators": ("predators", "scare", "waves"),
    "Perching": ("perching", "trees", "poles"),
    "Box and text": ("world", "text"),
}
TIME = ("playback", "dt", "engine")
PLACED = {*RULES, *TIME, "seed", "behaviors", *(key for keys in GROUPED.values() for key in keys)}
# Any other table gets a section of its own.
OTHERS = {
    each.label.capitalize(): (key,)
    for key, each in declarations(Scene).items()
    if each.hints.in_panel and key not in PLACED
}
SECTIONS = GROUPED | OTHERS | {"Time and seed": TIME}
FOR_TRACKS = {title: SECTIONS[title] for title in ("Camera", "Look", "Measures", "Models")} | {"Time": ("playback",)}


def sections(form: Form, file_actions: FileActions, files: SceneFiles, cues: CueList, species: SpeciesList) -> None:
    for title, keys in (FOR_TRACKS if form.session.is_replay else SECTIONS).items():
        if title == "Models" and file_actions.reveals_models:
            file_actions.reveals_models = False
            imgui.set_next_item_open(True)
            imgui.set_scroll_here_y(0)
        if not imgui.collapsing_header(f"{title}##section"):
            continue
        if title == "Models":
            _close_up(form.session)
        if title == "Time and seed":
            _seed(form)
        elsewhere = EVERYDAY + MODELS * (keys != MODELS)
        if title == "Species":
            species.draw()
            continue
        for key in keys:
            if key in MODELS:
                imgui.separator_text("birds" if key == MODELS[0] else "predators")
            form.setting(key, elsewhere)
        if title == "Measures":
            save_buttons(file_actions)
        if button(f"Reset section##{title}", "Put these settings back to the scene's defaults."):
            form.session.restore_settings(keys, but=(*elsewhere, "look.selected"))
        imgui.spacing()
    if form.session.opened.events and imgui.collapsing_header("Cues"):
        cues.draw(form.session.runner)
    if imgui.collapsing_header("Open and save"):
        files.open_and_save()


def _close_up(session: Session) -> None:
    close = session.scene.camera.mode == "chase"
    if button("Close-up", "Follow one bird from the side, to check that it flies beak first and back up.", close):
        beside = {"mode": "chase", "chase_distance": 2.6, "chase_yaw": 115, "chase_pitch": 15}
        session.change({"camera": {"mode": "free"} if close else beside})


def _seed(form: Form) -> None:
    label("seed", declared_at(Scene, "seed").help)
    imgui.set_next_item_width(imgui.get_content_region_avail().x / 2)
    if (seed := form.edited("seed")) is not None:
        form.session.restart_with_seed(seed)
    if button("New seed", "Restart with a new random seed.", first=False):
        form.session.restart_with_seed()
