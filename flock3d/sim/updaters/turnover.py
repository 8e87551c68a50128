"""Births and deaths: carrying out what `kernels/births.py` recorded in the rows."""

import numpy as np

from flock3d.behaviors.columns import MAX_IDS, NONE, State, Turnover
from flock3d.behaviors.rule import Rule
from flock3d.core.errors import RuleError
from flock3d.engine.table import ABOVE_ZERO, Table
from flock3d.geometry.vectors import Indices
from flock3d.scene.settings.flight import MAX_BIRDS
from flock3d.sim.kernels.births import Slot
from flock3d.sim.plan import Plan, StepInputs, StepResult
from flock3d.sim.population import Population


def check_growth(inputs: StepInputs, new: StepResult) -> StepResult:
    table = new.population.table
    plan = inputs.plan
    if not table.count_within(turnover=(Turnover.SPAWNS.value, None)):
        return new
    births = {slot: table.count_within(None, **{slot.flag_column: ABOVE_ZERO}) for slot in plan.birth_slots}
    rule = max(births, key=births.__getitem__).rule
    total_births = sum(births.values())
    count = len(inputs.population.ranks.ids) + total_births - np.count_nonzero(table["turnover"] & Turnover.DIES)
    when = f"at {(inputs.step + 1) * inputs.dt:g} s"
    if count > plan.max_birds:
        limit = plan.max_birds - inputs.scene.predators.count
        reason = "" if limit == MAX_BIRDS else " with this perception.delay"
        message = f"the rule {rule} would make {count:,} birds {when}, and the limit{reason} is {limit:,}"
        raise RuleError(f"{message}; spawn fewer, or remove more", rule)
    if inputs.next_id + total_births > MAX_IDS:
        raise RuleError(f"the rule {rule} has used all {MAX_IDS:,} ids {when}", rule)
    return new


def apply_turnover(inputs: StepInputs, new: StepResult) -> StepResult:
    """Children are appended to their species' rows. Then the last living rows fill the gaps of the dead."""
    population = new.population
    if not population.table.count_within(turnover=ABOVE_ZERO):
        return new
    table = population.table.on_host()
    children = _children(table, inputs.plan, inputs.next_id)
    flags = table.offsets["turnover"]
    blocks = []
    for index, group in enumerate(table.groups):
        own = np.flatnonzero(children["species"][: children.count] == index)
        block = np.hstack([table.data[:, group.start : group.stop], children.data[:, own]])
        dies = block[flags].view(np.int32) & Turnover.DIES > 0
        count = np.count_nonzero(~dies)
        block[:, np.flatnonzero(dies[:count])] = block[:, count + np.flatnonzero(~dies[count:])]
        blocks.append(block[:, :count])
    survivors = Table.zeros(table.dtypes, [block.shape[1] for block in blocks])
    for group, block in zip(survivors.groups, blocks, strict=True):
        survivors.data[:, group.start : group.stop] = block
    for column in request_columns(inputs.plan):
        survivors[column][:] = 0
    ranked = Population.ranked(survivors, table.period, population.names, population.initial_values)
    return new._replace(population=ranked, births=children.count)


def request_columns(plan: Plan) -> list[str]:
    """Those that are 0 between steps."""
    return ["turnover", *(slot.flag_column for slot in plan.birth_slots)]


def uninherited_columns(plan: Plan) -> list[str]:
    """Those that a child starts with at 0."""
    return [*request_columns(plan), *filter(None, map(_tally_column, plan.rules))]


def births_by_group(table: Table, slots: list[Slot]) -> list[int]:
    return [
        sum(table.count_within(group, **{slot.flag_column: ABOVE_ZERO}) for slot in slots) if group else 0
        for group in table.groups
    ]


def _tally_column(rule: Rule) -> str:
    return getattr(rule, "tally_column", "")


def _children(table: Table, plan: Plan, next_id: int) -> Table:
    """In id order, which is that of their parents' ids and then of the slots."""
    slots = plan.birth_slots
    by_slot = [table.rows_within(None, **{slot.flag_column: ABOVE_ZERO}) for slot in slots]
    parents: Indices = np.concatenate([np.zeros(0, int), *by_slot])
    slot_of = np.repeat(np.arange(len(slots)), list(map(len, by_slot)))
    order = np.argsort(table["id"][parents], kind="stable")
    parents, slot_of = parents[order], slot_of[order]

    children = Table.zeros(table.dtypes, [len(parents)])
    rows = np.arange(len(parents))
    children.data[:, rows] = table.data[:, parents]
    for index, slot in enumerate(slots):
        own = rows[slot_of == index]
        for name, column in slot.state_columns.items():
            children.put(name, own, children.take(column, own))
    children.put("parent", rows, table["id"][parents])
    children.put("id", rows, next_id + rows)
    for column in uninherited_columns(plan):
        children[column][:] = 0
    at_a_perch = np.flatnonzero(children["perch"][rows] != NONE)  # which only the parent can keep
    children.put("state", at_a_perch, State.TAKING_OFF)
    children.put("perch", at_a_perch, NONE)
    return children
