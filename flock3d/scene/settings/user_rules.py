"""The tables [behaviors.NAME] and [integrators.NAME], whose keys are the arguments of users' functions."""

from functools import partial
from typing import Any

from pydantic import ValidationInfo, field_validator

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.registry import settings_of
from flock3d.core.declarations import Section, declarations, setting
from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import with_changes
from flock3d.scene.validation import NamedTableError

RULE_TABLES = {kind.table: kind for kind in (Behavior, Integrator)}

NamedTables = dict[str, dict[str, Any]]


def user_behaviors() -> Any:
    help = "Rules of your own, by name, with their arguments. Naming one switches it on."
    return setting({}, help, entries=partial(settings_of, Behavior))


def user_integrators() -> Any:
    help = "The arguments of integrators of your own, by name. `flock.flight` chooses which one is used."
    return setting({}, help, entries=partial(settings_of, Integrator))


class WithUserRules(Section):
    """A table that declares either of the two."""

    def entry(self, table: str, name: str) -> Section:
        return _arguments(table, name, getattr(self, table).get(name, {"enabled": False}))

    @field_validator(*RULE_TABLES, check_fields=False)
    @classmethod
    def _arguments_are_allowed(cls, tables: NamedTables, info: ValidationInfo) -> NamedTables:
        for name, given in tables.items():
            try:
                _arguments(str(info.field_name), name, given)
            except Flock3DError as error:
                raise NamedTableError(f"{name}.{error}") from None
        return tables


def _arguments(table: str, name: str, given: dict[str, Any]) -> Section:
    """Keys are dropped that the rule no longer has, since its file may have been edited after the scene named it."""
    settings = settings_of(RULE_TABLES[table], name)
    return with_changes(settings(), {key: value for key, value in given.items() if key in declarations(settings)})
