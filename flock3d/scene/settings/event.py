"""An event: a change of settings, or of the birds' state, at a given time."""

from typing import Any, Literal

from flock3d.core.declarations import setting
from flock3d.scene.settings.shot import Timed


class Event(Timed):
    set: dict[str, Any] = setting({}, "The keys to change, and their new values.")
    over: float = setting(
        0.0,
        "How long numbers and points take to ease to their new values. At 0 they change at once.",
        unit="s",
        within=(0, 1e6),
    )
    ease: Literal["smooth", "linear"] = setting(
        "smooth", 'The easing curve: "smooth" starts and stops gently, and "linear" keeps a constant rate.'
    )
    state: dict[str, Any] | None = setting(
        None,
        "A recorded call of `sim.set_state`: for each species, the arrays that it set, by name. "
        "With an `id`, they apply to that bird alone.",
    )
