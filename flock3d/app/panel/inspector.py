"""The selected bird: what each behaviour asked for, and what it was granted."""

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.panel.widgets import button, label, shortened
from flock3d.app.session import Session
from flock3d.behaviors.bird import State
from flock3d.formats.tracks import KINDS
from flock3d.render.debug_draw import color_of
from flock3d.replay.player import Replay
from flock3d.sim.debug import SteeringDebug
from flock3d.sim.frame import Frame

HELP = "The acceleration that it was granted, and that it asked for, in m/s². The budget is spent from the top down."


def inspector(session: Session, frame: Frame) -> None:
    selected, player = frame.scene.look.selected, session.runner.timeline
    if selected is None or (found := frame.find(selected)) is None:
        imgui.text_disabled("Click a bird to select it." if session.is_replay else "Click a bird to see why it turns.")
        return
    group, index, species = found
    kind = KINDS[species.name].capitalize() if species.name in KINDS else species.name
    name = player.name_of(selected) if isinstance(player, Replay) else selected
    state = State(group.states[index]).name.lower().replace("_", " ")
    doing = f" {name}: {state} at {np.linalg.norm(group.velocities[index]):.1f} m/s"
    imgui.text_unformatted(shortened(kind, imgui.get_content_region_avail().x - imgui.calc_text_size(doing).x) + doing)
    for channel, values in group.channels.items():
        label(channel.replace("_", " "), "What a rule of yours remembers for this bird.")
        imgui.text_unformatted(", ".join(f"{value:.3g}" for value in np.ravel(values[index])))
    if frame.steering:
        _contributions(frame.steering)
    for place, (title, mode) in enumerate({"Chase": "chase", "Its view": "eyes"}.items()):
        lit = frame.scene.camera.mode == mode
        if button(title, "Follow it with the camera, or stop following.", lit, of=3 - place, first=not place):
            session.change({"camera.mode": "free" if lit else mode})
    if button("Deselect", "Select nobody (Esc).", first=False):
        session.change({"look.selected": None})


def _contributions(steering: SteeringDebug) -> None:
    label("", HELP)
    imgui.text_disabled("granted of asked, m/s²")
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 0))
    for each in steering.contributions:
        asked, granted = (float(np.linalg.norm(vector)) for vector in (each.asked, each.granted))
        color, side = ImVec4(*color_of(each.name)), 0.6 * imgui.get_font_size()
        imgui.color_button(
            f"##{each.name}", color, imgui.ColorEditFlags_.no_tooltip, ImVec2(side, imgui.get_font_size())
        )
        imgui.same_line()
        counted = f" ({len(steering.neighbors[each.name])})" if each.name in steering.neighbors else ""
        label(
            each.name.removesuffix(" position") + counted,
            HELP + " In brackets: the neighbours that it went by." * bool(counted),
        )
        imgui.push_style_color(imgui.Col_.plot_histogram, ImVec4(color.x, color.y, color.z, 0.55))
        imgui.progress_bar(granted / steering.budget, ImVec2(-1, 0), f"{granted:.1f} of {asked:.1f}")
        imgui.pop_style_color()
    imgui.pop_style_var()
