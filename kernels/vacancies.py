"""The free perches and the birds that may land, as `sim.context.Now` gives them to formulas."""

from flock3d.engine.layouts.schedule import Outcome
from kernels import vec3
from kernels.claims import mark_claimed, may_land
from kernels.jit import Floats, Ints, Longs, stage


@stage
def find_vacancies(
    states: Ints,
    claims: Ints,
    count: int,
    perch_positions: Floats,
    perch_count: int,
    perch_capacity: int,
    perches_by_site: Ints,
    site_count: int,
    is_claimed: Ints,
    free_positions: Floats,
    free_count: Longs,
    free_by_site: Ints,
    first_by_site: Ints,
) -> int:
    """Each site's perches are consecutive. The table of free ones has the same capacity as that of all."""
    mark_claimed(states, claims, count, is_claimed, perch_count)
    vec3.write(free_positions, 0, perch_capacity, (0.0, 0.0, 0.0))  # a lookup in an empty table reads its row 0
    free = 0
    for perch in range(perch_count):
        if not is_claimed[perch]:
            vec3.write(free_positions, free, perch_capacity, vec3.read(perch_positions, perch, perch_capacity))
            free += 1
    free_count[0] = free
    first_perch = first_free = 0
    for site in range(site_count):
        free = 0
        for perch in range(first_perch, first_perch + perches_by_site[site]):
            free += not is_claimed[perch]
        free_by_site[site], first_by_site[site] = free, first_free
        first_perch += perches_by_site[site]
        first_free += free
    return Outcome.CONTINUE.value


@stage
def count_seekers(
    states: Ints, may_land_at: Floats, start: int, stop: int, step: int, dt: float, seekers: Longs
) -> int:
    count = 0
    for row in range(start, stop):
        count += may_land(states[row], may_land_at[row], step * dt)
    seekers[0] = count
    return Outcome.CONTINUE.value
