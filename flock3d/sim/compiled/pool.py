"""The workspaces that no thread is using. Copies of a run share its plan, and may step in several threads at once."""

import threading
from weakref import WeakKeyDictionary

from flock3d.sim.compiled.workspace import Workspace
from flock3d.sim.plan import Plan
from flock3d.sim.population import Ranks
from flock3d.sim.state import RunState

MAX_FOR_ONE_FLOCK = 2  # the two sides of a comparison
MAX_FLOCKS = 8  # snapshots for rewinding keep old flocks alive, which must not keep their workspaces

_lock = threading.Lock()
_idle: WeakKeyDictionary[Ranks, list[Workspace]] = WeakKeyDictionary()  # the least recently used first


def acquire_workspace(run: RunState, plan: Plan) -> Workspace:
    """By preference the one that last ran this plan, and then one whose plan is gone."""
    key = (run.population.table.offsets, plan.history_length, run.dt)
    with _lock:
        idle = _idle.get(run.population.ranks, [])
        usable = [each for each in idle if each.key == key]
        choices = [each for each in usable if each.plan() is plan] or [each for each in usable if not each.plan()]
        if choices or len(usable) == MAX_FOR_ONE_FLOCK:
            workspace = (choices or usable)[0]
            idle.remove(workspace)
            return workspace
    return Workspace(run.population, plan.history_length, run.dt)


def release_workspace(workspace: Workspace, ranks: Ranks) -> None:
    """`ranks` are of the birds that its last step left."""
    with _lock:
        _idle[ranks] = [*_idle.pop(ranks, ()), workspace][-MAX_FOR_ONE_FLOCK:]
        if len(_idle) > MAX_FLOCKS:
            del _idle[next(iter(_idle))]
