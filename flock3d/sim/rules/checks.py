"""Refusing a user's rule whose trace would not mean what the rule says, or that does nothing at all."""

import dis
import itertools
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from types import CodeType
from typing import Literal, get_args, get_origin

import numpy as np

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.columns import TURNOVER
from flock3d.behaviors.rule import Rule
from flock3d.behaviors.state_names import title_fault
from flock3d.core.errors import RuleError
from flock3d.engine.trace import Trace, trace
from flock3d.sim.context import Context
from flock3d.sim.kernels.rule_kernel import RuleKernel
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.rule_errors import rule_error, with_rewrite
from flock3d.sim.rules.generator_watch import GeneratorWatch

MAX_COMBINATIONS = 256  # of a rule's switches, that are tried

USES_GENERATOR = "it draws from a generator, which would give all birds one number; use bird.random() or bird.normal()"
NOT_DETERMINISTIC = (
    "it gives another formula each time that it is called, as a clock, a counter or a random generator makes it do; "
    "write bird.time, bird.set(...) or bird.random()"
)
NO_EFFECT = "it neither returns nor sets anything; end it with `return` and a vector, if only flock3d.vec(0, 0, 0)"


def checked_trace(kernel: RuleKernel, context: Context) -> Trace:
    """Traces the rule twice. A generator that both traces use is not made inside the rule, so it is drawn from."""
    rule = next(each for each in kernel.rules if not each.is_built_in)
    with GeneratorWatch(rule).watching() as before:
        first = trace(kernel, context)
    with GeneratorWatch(rule).watching() as after:
        second = trace(kernel, context)
    for identity in before.keys() & after.keys():
        _, line = before[identity]
        raise rule_error(rule, with_rewrite(USES_GENERATOR, rule, line), line)
    if first.digest != second.digest:
        raise rule_error(rule, NOT_DETERMINISTIC)
    has_effect = rule is not kernel.rule or _has_effect(first, rule)
    if isinstance(rule, Behavior) and not has_effect and not _may_have_effect(rule, context):
        raise rule_error(rule, NO_EFFECT)
    return first


def check_shared_state(rules: Iterable[Rule]) -> None:
    """Rules that name the same state share it, which they can only if they declare it alike."""
    distinct = list(dict.fromkeys(rules))
    for index, rule in enumerate(distinct):
        fault = title_fault(distinct[: index + 1])
        if fault:
            raise rule_error(rule, fault, rule.function.__code__.co_firstlineno)
    for first, second in itertools.combinations(distinct, 2):
        for name in first.state.keys() & second.state.keys():
            if not np.array_equal(first.state[name], second.state[name]):
                reason = f"{first.name} has a state '{name}' too, which starts otherwise; rename one of them"
                raise rule_error(second, reason, second.function.__code__.co_firstlineno)


def _has_effect(traced: Trace, rule: Rule) -> bool:
    return bool(traced.probe) or any(column in (*rule.state, "state", *TURNOVER) for column, _ in traced.writes)


def _may_have_effect(rule: Behavior, context: Context) -> bool:
    """Whether it has one under other settings of its switches. With a free text argument, its bytecode is read."""
    kinds = {name: field.annotation for name, field in rule.settings.model_fields.items() if name != "enabled"}
    if str in kinds.values():
        return _returns_or_sets(rule.function.__code__)
    choices = {name: get_args(kind) for name, kind in kinds.items() if get_origin(kind) is Literal}
    choices |= {name: (False, True) for name, kind in kinds.items() if kind is bool}
    for values in islice(itertools.product(*choices.values()), MAX_COMBINATIONS):
        arguments = context.arguments[rule.name].model_copy(update=dict(zip(choices, values, strict=True)))
        try:
            if _has_effect(trace(Steer(rule, ()), replace(context, arguments={rule.name: arguments})), rule):
                return True
        except RuleError:  # it tries to act; the error is raised once that switch is set
            return True
    return False


def _returns_or_sets(code: CodeType) -> bool:
    for before, each in itertools.pairwise(dis.get_instructions(code)):
        result = each if each.opname == "RETURN_CONST" else before
        is_none = result.opname.endswith("CONST") and result.argval is None
        if each.opname.startswith("RETURN") and not is_none:
            return True
    return bool({"set", "take_off", "land_at_home", "spawn", "remove"} & set(code.co_names))
