"""The memory and the stages of a compiled step. They outlive a plan, so that a changed setting remakes few of them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from flock3d.behaviors.kin import Kin
from flock3d.engine.backends.llvm.live_tables import LiveGroup, LiveTable, group_bounds
from flock3d.engine.backends.llvm.program import ProgramStages
from flock3d.engine.backends.llvm.schedule import Pace, Schedule
from flock3d.engine.backends.llvm.stages import Cell, Stage, cell_of
from flock3d.engine.layouts.cpu import WORD
from flock3d.engine.table import Array
from flock3d.sim.attack import STRIKE
from flock3d.sim.context import Context
from flock3d.sim.kin_groups import KinGroup
from flock3d.sim.native import layouts
from flock3d.sim.plan import Plan
from flock3d.sim.population import Population
from flock3d.sim.voronoi import VoronoiQuery

MAX_LOGGED_STRIKES = 1024  # then the steps end, for Python to read them

Made = TypeVar("Made")


class Workspace:
    """Nothing in it affects a result. Only one thread at a time may use it."""

    def __init__(self, population: Population, history_length: int, dt: float) -> None:
        table, index = population.table, population.id_index
        self.key = (table.offsets, history_length, dt)
        self.dt = dt
        self.pace = Pace()
        self.schedule: Schedule | None = None
        self.plan: Callable[[], Plan | None] = lambda: None  # a weak reference to the one that the schedule is for
        self.programs: dict[LiveGroup, ProgramStages] = {}
        # By species and search, the word for the address of each adjacency that the schedule reads.
        self.voronoi_words: dict[tuple[str, VoronoiQuery], Array] = {}
        # By name, the words for each array of the world's animation that the schedule reads.
        self.animation_words: dict[str, Array] = {}
        self._made: dict[Hashable, Any] = {}

        self.outputs_at = layouts.HISTORY + history_length + 1  # in the clock
        self.clock = np.zeros(self.outputs_at + history_length + layouts.SPARE_OUTPUTS, np.int64)
        self.step = self.cell(layouts.STEP_NUMBER)
        # Births and deaths update these, and `sorted_index`. So the workspace passes on to the population that results.
        self.clock[layouts.BIRD_COUNT] = index.count
        self.bounds = np.array([(group.start, group.stop) for group in table.groups], np.int64)  # (G, 2) rows
        stops = [cell_of(self.bounds, 2 * group + 1) for group in range(len(table.groups))]
        self.id_index = LiveTable(index, self.cell(layouts.INDEX), stops=[self.cell(layouts.BIRD_COUNT)])
        self._by_rank = self.id_index.column("place")
        self.old, self.new, self.reference = (
            LiveTable(table, self.cell(field), self._by_rank, stops)
            for field in (layouts.HISTORY, layouts.NEW, layouts.REFERENCE)
        )
        self.sorted_index = index.with_data(index.data.copy())
        self.clock[layouts.SORTED_INDEX] = self.sorted_index.address
        self.begin_step = Stage(
            "step.begin_step",
            clock=self.clock,
            dt=dt,
            history_length=history_length,
            components=self.new.components,
            capacity=table.capacity,
            bounds=self.bounds,
            group_count=len(table.groups),
        )
        # A step logs a strike for each bird at most. Pages that are never touched take no memory.
        self.strikes = np.zeros(MAX_LOGGED_STRIKES + self.new.extent, STRIKE)

    def cell(self, field: int) -> Cell:
        """A field of the clock."""
        return cell_of(self.clock, field)

    def groups_of(self, kin: KinGroup) -> tuple[LiveGroup, ...]:
        return tuple(self.old.groups[index] for index in kin.indices)

    def group_of(self, context: Context) -> LiveGroup:
        (group,) = self.groups_of(context.kin[Kin.OWN])
        return group

    def voronoi_cell(self, context: Context, query: VoronoiQuery) -> Cell:
        """No stage computes it, so Python must fill it in before each step."""
        key = (context.settings.name, query)
        self.voronoi_words[key] = self.once(("voronoi", key), lambda: np.zeros(1, np.int64))
        return cell_of(self.voronoi_words[key])

    def animation_cell(self, name: str) -> Cell:
        """The address of this step's row. Python must lend the array before each call."""

        def make() -> tuple[Array, Cell]:
            words = np.zeros(layouts.ROWS_SIZE, np.int64)
            return words, cell_of(words, layouts.CURRENT_ROW, Stage("step.choose_row", clock=self.clock, words=words))

        self.animation_words[name], cell = self.once(("animation", name), make)
        return cell

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gives, which must depend only on the key and the layout."""
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]  # type: ignore[no-any-return]

    def latest(self, make: Callable[..., Made], *arguments: Any) -> Made:
        """What `make` gives for this workspace and some arguments. It is kept until it is asked for with others."""
        if self._made.get(make, (None,))[0] != arguments:
            self._made[make] = (arguments, make(self, *arguments))
        return self._made[make][1]  # type: ignore[no-any-return]

    def delayed(self, steps: int) -> LiveTable:
        """The table of so many steps ago, in the current order of rows."""
        return (
            self.once(("delayed", steps), lambda: self._arranged(self.cell(layouts.HISTORY + steps)))
            if steps
            else self.old
        )

    def _arranged(self, past: Cell) -> LiveTable:
        old = self.old
        past_ranks = past.plus(WORD * old.offsets["rank"] * old.capacity)
        arranged = np.zeros((old.components, old.capacity), np.int32)
        chosen = np.zeros(1, np.int64)
        choose = Stage(
            "history.choose_table",
            past=past,
            past_ranks=past_ranks,
            ranks=old.column("rank"),
            count=old.count,
            arranged=arranged,
            chosen=chosen,
        )
        arrange = Stage(
            "history.arrange",
            items=old.components,
            past=past,
            past_ranks=past_ranks,
            by_rank=self._by_rank,
            groups=group_bounds(old.groups),
            group_count=len(old.groups),
            capacity=old.capacity,
            chosen=cell_of(chosen, 0, choose),
        )
        return old.at(cell_of(chosen, 0, arrange))
