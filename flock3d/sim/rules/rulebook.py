"""A run's steering kernels. It has its own snapshot of each user's rule, so each run traces those anew."""

from functools import cache
from typing import Any

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.registry import registered
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.rules.snapshot import snapshot_of

# An engine keeps its compiled code for as long as the kernel lives, and these serve every run.
_built_in_steer = cache(Steer)


class Rulebook:
    def __init__(self) -> None:
        self._snapshots: dict[Behavior, Behavior] = {}
        self._kernels: dict[tuple[Behavior, ...], Steer] = {}
        for behavior in registered().values():
            self._snapshot(behavior)

    def steer(self, behavior: Behavior, replaced_by: tuple[Behavior, ...]) -> Steer:
        involved = (behavior, *replaced_by)
        if all(each.is_built_in for each in involved):
            return _built_in_steer(behavior, replaced_by)
        own, *others = map(self._snapshot, involved)
        return self._kernels.setdefault(involved, Steer(own, tuple(others)))

    def _snapshot(self, behavior: Behavior) -> Behavior:
        """A rule that is defined during the run is copied when the run first meets it."""
        if not behavior.is_built_in and behavior not in self._snapshots:
            self._snapshots[behavior] = snapshot_of(behavior)
        return self._snapshots.get(behavior, behavior)

    def __reduce__(self) -> Any:
        """Another process has its own rules."""
        return Rulebook, ()
