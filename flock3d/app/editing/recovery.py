"""The notification for a step error, with a button that removes its cause."""

from collections.abc import Callable
from functools import partial

from flock3d.app.notifications import Actions, Lifetime, Notification
from flock3d.behaviors.registry import user_rule_names
from flock3d.core.errors import EventError, RuleError, StepError, as_sentence
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene


def step_error_notification(
    error: StepError, change: Callable[[Changes], None], drop_event: Callable[[EventError], None]
) -> Notification:
    actions: Actions = {}
    if isinstance(error, EventError):
        actions = {"Drop the event": partial(drop_event, error)}
    elif not isinstance(error, RuleError):
        actions = {"Use the default engine": partial(change, {"engine": Scene().engine})}
    elif error.rule in user_rule_names():
        actions = {"Switch the rule off": partial(change, {f"behaviors.{error.rule}.enabled": False})}
    return Notification(f"Paused: {as_sentence(error)}", Lifetime.UNTIL_STEP_SUCCEEDS, is_error=True, actions=actions)
