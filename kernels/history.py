"""The birds as they were some steps ago, in the current order of rows. `Table.arranged_like` is the reference."""

from flock3d.engine.layouts.schedule import Outcome
from kernels.jit import Ints, Longs, address_of, offset_by, stage


@stage
def choose_table(past: Ints, past_ranks: Ints, ranks: Ints, count: int, arranged: Ints, chosen: Longs) -> int:
    """The past table itself, unless the rows have been sorted since."""
    differences = 0
    for row in range(count):
        differences |= past_ranks[row] ^ ranks[row]
    chosen[0] = address_of(arranged if differences else past)
    return Outcome.CONTINUE.value


@stage
def arrange(
    past: Ints, past_ranks: Ints, by_rank: Ints, groups: Longs, group_count: int, capacity: int, chosen: Ints, item: int
) -> int:
    """Fill in one component, which is the item, of the chosen table, if that is not the past one."""
    if address_of(chosen) != address_of(past):
        source, target = offset_by(past, item * capacity), offset_by(chosen, item * capacity)
        for group in range(group_count):
            for row in range(groups[2 * group], groups[2 * group + 1]):
                target[by_rank[past_ranks[row]]] = source[row]
    return Outcome.CONTINUE.value
