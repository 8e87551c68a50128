"""The notification for a step error, with a button that removes its cause."""

from collections.abc import Callable
from functools import partial

from flock3d.app.notifications import Actions, Lifetime, Notification
from flock3d.behaviors.registry import user_rule_names
from flock3d.core.errors import EventError, MarkError, RuleError, StepError, as_sentence
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene


def step_error_notification(
    error: StepError, scene: Scene, change: Callable[[Changes], None], drop_event: Callable[[EventError], None]
) -> Notification:
    actions: Actions = {}
    if isinstance(error, EventError):
        actions = {"Drop the event": partial(drop_event, error)}
    elif isinstance(error, MarkError):
        others = [mark for mark in scene.marks if mark != error.mark]
        actions = {"Drop the mark": partial(change, {"marks": others})} if error.mark in scene.marks else {}
    elif not isinstance(error, RuleError):
        actions = {"Use the default engine": partial(change, {"engine": Scene().engine})}
    elif error.rule in user_rule_names():
        actions = {"Switch the rule off": partial(change, _switched_off(error.rule, scene))}
    return Notification(f"Paused: {as_sentence(error)}", Lifetime.UNTIL_STEP_SUCCEEDS, is_error=True, actions=actions)


def _switched_off(rule: str, scene: Scene) -> Changes:
    """Wherever it may be on: a species' own table overrides the flock's."""
    owners = [f"species.{name}." for name, keys in scene.species.items() if rule in keys.get("behaviors", ())]
    owners += ["predators."] if rule in scene.predators.behaviors else []
    return {f"{owner}behaviors.{rule}.enabled": False for owner in ("", *owners)}
