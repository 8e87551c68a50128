"""A run's kernels for its rules. It has its own snapshot of each user's rule, so each run traces those anew."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.registry import registered
from flock3d.behaviors.rule import Rule
from flock3d.sim.kernels.integration import Integrate
from flock3d.sim.kernels.rule_kernel import RuleKernel
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.rules.snapshot import snapshot_of

MakeKernel = Callable[..., RuleKernel]  # of its rules


def _steer(behavior: Behavior, *replaced_by: Behavior) -> Steer:
    return Steer(behavior, replaced_by)


@cache  # an engine keeps its compiled code for as long as the kernel lives, and these serve every run
def _built_in_kernel(make: MakeKernel, rules: tuple[Rule, ...]) -> RuleKernel:
    return make(*rules)


class Rulebook:
    def __init__(self) -> None:
        self._snapshots: dict[Rule, Rule] = {}
        self._kernels: dict[tuple[Rule, ...], RuleKernel] = {}
        for rule in registered().values():
            self._snapshot(rule)

    def steer(self, behavior: Behavior, replaced_by: tuple[Behavior, ...]) -> RuleKernel:
        return self._kernel(_steer, (behavior, *replaced_by))

    def integrate(self, integrator: Integrator) -> RuleKernel:
        return self._kernel(Integrate, (integrator,))

    def _kernel(self, make: MakeKernel, rules: tuple[Rule, ...]) -> RuleKernel:
        if all(each.is_built_in for each in rules):
            return _built_in_kernel(make, rules)
        return self._kernels.setdefault(rules, make(*map(self._snapshot, rules)))

    def _snapshot(self, rule: Rule) -> Rule:
        """A rule that is defined during the run is copied when the run first meets it."""
        if not rule.is_built_in and rule not in self._snapshots:
            self._snapshots[rule] = snapshot_of(rule)
        return self._snapshots.get(rule, rule)

    def __reduce__(self) -> Any:
        """Another process has its own rules."""
        return Rulebook, ()
