"""`LiveNow`: the attributes of `context.Now` as cells and live tables, each with the stages that compute it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from flock3d.behaviors.columns import INTEGER
from flock3d.engine.backends.llvm.live_tables import LiveGroup, LiveTable, group_bounds
from flock3d.engine.backends.llvm.stages import Cell, Stage, cell_of
from flock3d.engine.table import Table
from flock3d.sim.compiled.workspace import Workspace
from flock3d.sim.context import Context, LazyDict
from flock3d.sim.kin_groups import KinGroup
from flock3d.sim.native import layouts
from flock3d.sim.voronoi import VoronoiQuery


class LiveNow:
    def __init__(self, workspace: Workspace, context: Context, animated: Mapping[str, Table]) -> None:
        """`animated` is that of any step."""
        self.step = workspace.cell(layouts.STEP)
        self.time = workspace.cell(layouts.TIME)
        self.rows = workspace.old
        self.id_index = workspace.id_index
        self.seen = workspace.delayed(context.delay_steps)
        self.reference = workspace.reference
        self.centers: dict[str, list[Cell]] = LazyDict(
            lambda name: _mean_of("position", workspace, workspace.groups_of(context.kin[name]))
        )
        self.mean_velocities: dict[str, list[Cell]] = LazyDict(
            lambda name: _mean_of("velocity", workspace, workspace.groups_of(context.kin[name]))
        )
        self.voronoi: dict[VoronoiQuery, Cell] = LazyDict(lambda query: workspace.voronoi_cell(context, query))
        self.animated: dict[str, LiveTable] = LazyDict(lambda name: _animated(workspace, name, animated[name]))
        self._workspace = workspace
        self._context = context

    @cached_property
    def _perch_tables(self) -> tuple[LiveTable, LiveTable]:
        """All species share them."""
        return self._workspace.latest(_vacancies, self._context.perches, self._context.perch_sites)

    @property
    def free_perches(self) -> LiveTable:
        return self._perch_tables[0]

    @property
    def vacancies(self) -> LiveTable:
        return self._perch_tables[1]

    @property
    def seekers(self) -> Cell | int:
        if "may_land_at" not in self.rows.offsets:  # the world has no perches
            return 0
        group = self._workspace.group_of(self._context)
        return self._workspace.once(("seekers", group), lambda: _seekers_in(self._workspace, group))


class LiveKin:
    """A `KinGroup` whose birds come and go between the steps of one call."""

    def __init__(self, workspace: Workspace, kin: KinGroup) -> None:
        self._kin = kin
        self.count, self.first_id, self.ranks = workspace.once(
            ("kin", kin.group_mask), lambda: _members_of(workspace, kin.group_mask)
        )

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kin, name)


def _animated(workspace: Workspace, name: str, like: Table) -> LiveTable:
    address = workspace.animation_cell(name)
    return workspace.once((address, like.count), lambda: LiveTable(like, address))


def _members_of(workspace: Workspace, group_mask: int) -> tuple[Cell, Cell, LiveTable]:
    index = workspace.id_index
    ranks = Table.zeros({"rank": INTEGER}, [index.extent])
    words = np.array([0, 0, ranks.address])
    stage = Stage(
        "turnover.list_kin",
        group_mask=group_mask,
        species=workspace.old.column("species"),
        places=index.column("place"),
        ids=index.column("id"),
        count=index.count,
        ranks=ranks["rank"],
        found=words,
    )
    count, first_id, address = (cell_of(words, field, stage) for field in range(3))
    return count, first_id, LiveTable(ranks, address, stops=[count])


def _vacancies(workspace: Workspace, perches: Table, sites: Table) -> tuple[LiveTable, LiveTable]:
    """The free perches, and the vacancies by site."""
    old = workspace.old
    free = Table.of(position=np.zeros((3, perches.count)))
    by_site = Table.of(free=np.zeros(sites.count, int), first=np.zeros(sites.count, int))
    words = np.array([0, free.address, by_site.address])
    stage = Stage(
        "vacancies.find_vacancies",
        states=old.column("state"),
        claims=old.column("perch"),
        count=old.count,
        perch_positions=perches["position"],
        perch_count=perches.count,
        perch_capacity=perches.capacity,
        perches_by_site=sites["perches"],
        site_count=sites.count,
        is_claimed=np.zeros(perches.count, np.int32),
        free_positions=free.data,
        free_count=words,
        free_by_site=by_site["free"],
        first_by_site=by_site["first"],
    )
    count, free_address, by_site_address = (cell_of(words, index, stage) for index in range(3))
    return LiveTable(free, free_address, stops=[count]), LiveTable(by_site, by_site_address)


def _mean_of(vector: str, workspace: Workspace, groups: tuple[LiveGroup, ...]) -> list[Cell]:
    def make() -> list[Cell]:
        old = workspace.old
        center = np.zeros(3, np.int64)
        stage = Stage(
            "centers.find_center",
            items=3,
            positions=old.column(vector),
            capacity=old.capacity,
            groups=group_bounds(groups),
            group_count=len(groups),
            period=np.array(old.period if vector == "position" else (0, 0, 0), np.float32),
            center=center,
        )
        return [cell_of(center, axis, stage) for axis in range(3)]

    return workspace.once(("mean", vector, groups), make)


def _seekers_in(workspace: Workspace, group: LiveGroup) -> Cell:
    count = np.zeros(1, np.int64)
    stage = Stage(
        "vacancies.count_seekers",
        states=workspace.old.column("state"),
        may_land_at=workspace.old.column("may_land_at"),
        start=group.start,
        stop=group.stop,
        step=workspace.step,
        dt=workspace.dt,
        seekers=count,
    )
    return cell_of(count, 0, stage)
