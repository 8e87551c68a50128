"""The behaviours as one run has them. Its users' rules are its own, so each run traces them anew."""

from functools import cache
from typing import Any

from flock3d.behaviors.registry import Behavior, known
from flock3d.sim.kernels.steering import Steer, TrimSum
from flock3d.sim.rules.snapshot import snapshot_of

# An engine keeps its code for as long as the formula lives, and these serve every run.
_built_in = cache(Steer)
trim_sum = cache(TrimSum)


class Rulebook:
    def __init__(self) -> None:
        self._snapshots: dict[Behavior, Behavior] = {}
        self._formulas: dict[tuple[Behavior, ...], Steer] = {}
        for behavior in known().values():
            self._snapshot(behavior)

    def steer(self, behavior: Behavior, replaced_by: tuple[Behavior, ...]) -> Steer:
        involved = (behavior, *replaced_by)
        if all(each.is_built_in for each in involved):
            return _built_in(behavior, replaced_by)
        own, *others = map(self._snapshot, involved)
        return self._formulas.setdefault(involved, Steer(own, tuple(others)))

    def _snapshot(self, behavior: Behavior) -> Behavior:
        """A rule that is defined during the run is taken as it is when the run first meets it."""
        if not behavior.is_built_in and behavior not in self._snapshots:
            self._snapshots[behavior] = snapshot_of(behavior)
        return self._snapshots.get(behavior, behavior)

    def __reduce__(self) -> Any:
        """Another process has its own rules."""
        return Rulebook, ()
