"""What the page's controls, lesson and plots say. The types are in `viewer/content.js`."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from flock3d.analysis.measures.observables import quantity_of
from flock3d.analysis.measures.table import measure_names
from flock3d.behaviors.observables import registered_observables
from flock3d.behaviors.registry import registered_behaviors
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import get_setting
from flock3d.scene.events.lessons import settings_at
from flock3d.scene.keys import flatten, plain, with_changes
from flock3d.scene.labels import describe_key
from flock3d.scene.requirements import inactive_reason
from flock3d.scene.settings import Scene
from flock3d.scene.vocabulary import title_of_kind, vocabulary_of
from flock3d.sim.frame import Frame
from flock3d.web.view import view_settings


def wording(frame: Frame) -> dict[str, Any]:
    scene = frame.scene
    return {
        "words": vocabulary_of(scene).replacements,
        "kinds": {name: title_of_kind(scene, species) for name, species in scene.all_species.items()},
        "vicsek": [name for name, species in scene.all_species.items() if species.rules == "vicsek"],
        "units": frame.units._asdict(),
    }


def quantities(frame: Frame, is_live: bool) -> dict[str, Any]:
    """Those that can be plotted. Only a recording has what Python alone can measure."""
    names = [*measure_names(frame.scene.measures.shape and not is_live), "order"]
    found = {name: quantity_of(name) for name in (*names, *(() if is_live else registered_observables()))}
    return {
        name: {
            "label": quantity.axis_label(frame.units),
            "help": quantity.help,
            "isFraction": quantity.is_fraction,
            "isListed": name != "order",
        }
        for name, quantity in found.items()
    }


def controls(scene: Scene, live: dict[str, Any]) -> dict[str, Any]:
    """The settings in a live page's panel. One that has no effect, whichever switch is changed, is left out."""
    variants = [scene]
    for axis in live["axes"]:
        for value in axis["values"]:
            with suppress(Flock3DError):  # it may be allowed only along with another change
                variants.append(with_changes(scene, {axis["key"]: value}))
    colors = {behavior.name: behavior.color for behavior in registered_behaviors()}
    found = {}
    for key in live["settings"]:
        if all(inactive_reason(variant, key) for variant in variants):
            continue
        table = key.rpartition(".")[0]
        found[key] = {
            "label": get_setting(Scene, key).label,
            "group": describe_key(table) if table else "",
            "color": colors.get(table.rpartition(".")[2], ""),
        }
    return found


def lesson_steps(scene: Scene, flight_keys: Collection[str]) -> list[dict[str, Any]]:
    """Each has its value for every key that any step changes, so that the steps can be visited in any order."""

    def values_in(each: Scene) -> dict[str, Any]:
        return view_settings(each) | {key: plain(each.get(key)) for key in flight_keys}

    initial = values_in(scene)
    by_step = [values_in(with_changes(scene, settings_at(scene, index))) for index in range(len(scene.lesson))]
    varying = {key for values in by_step for key, value in values.items() if value != initial[key]}
    steps = []
    for step, values in zip(scene.lesson, by_step, strict=True):
        named = flatten(step.set)
        settings = {key: value for key, value in values.items() if key in varying or key in named}
        steps.append(step.model_dump(exclude={"set"}) | {"settings": settings, "setsPause": "playback.paused" in named})
    return steps
