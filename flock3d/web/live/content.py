"""What `viewer/simulation.js` needs to fly a scene."""

from types import ModuleType
from typing import Any

import numpy as np

from flock3d.behaviors.columns import state_mask
from flock3d.engine.arguments import Parameter
from flock3d.engine.backends.llvm import live_tables
from flock3d.engine.backends.llvm.arguments import ColumnAddress, SearchAddress, TreeAddress
from flock3d.engine.backends.llvm.native import kernel, kernel_names, module_ir
from flock3d.engine.backends.llvm.program import ProgramStages
from flock3d.engine.backends.llvm.schedule import Schedule
from flock3d.engine.backends.llvm.scratch import Scratch, ScratchSize
from flock3d.engine.backends.llvm.sorting import sort_stages
from flock3d.engine.backends.llvm.stages import address_of
from flock3d.engine.dtypes import FLOAT
from flock3d.engine.inputs import OWN_TABLES
from flock3d.engine.layouts import cpu, schedule
from flock3d.engine.table import TILE, Array, Table
from flock3d.scene.events.schedule import due_step, in_firing_order
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene
from flock3d.sim.kernels.steering import Steer
from flock3d.sim.native import layouts
from flock3d.sim.plan import SpeciesPlan
from flock3d.sim.population import Population
from flock3d.web.live.arguments import ArgumentSources
from flock3d.web.live.image import Image
from flock3d.web.live.offers import GAINS, SEED, SIZE, NotLiveError, Offers, flight_changes
from flock3d.web.live.plans import Plans, ScheduledPlan, make_plans
from flock3d.web.live.starts import sizes_of, starts_of
from flock3d.web.live.wasm import STACK_TOP, Function, compile_wasm

MAX_SEED = 2**53  # JavaScript's integers end here
ADDRESS_ARGUMENTS = (ColumnAddress, TreeAddress, SearchAddress)


def live_content(scene: Scene) -> dict[str, Any]:
    """Raises `NotLiveError` if the scene needs Python between its steps."""
    if scene.tracks.file:
        raise NotLiveError("it plays recorded tracks")
    if scene.marks:
        raise NotLiveError("its flock has marks to make, which a page could not check")
    offers = Offers.of(scene)
    if max([scene.seed, *offers.named.get(SEED, ())]) > MAX_SEED:
        raise NotLiveError(f"its seed is over {MAX_SEED:,}")
    sizes = sizes_of(scene, offers)
    plans = make_plans(scene, offers, max(sizes))
    keys = dict.fromkeys([SIZE, SEED, *offers.axes, *offers.arguments])
    events = [
        (due_step(event, scene.shot, scene.dt), flight_changes(event.set, scene)) for event in in_firing_order(scene)
    ]
    return {
        "dt": scene.dt,
        "settings": {key: offers.describe(key) for key in keys},
        "values": {key: plain(scene.get(key)) for key in keys},
        "axes": [{"key": key, "values": values, "isGain": key in GAINS} for key, values in offers.axes.items()],
        "events": [{"step": step, "set": changes} for step, changes in events if changes],
        "starts": starts_of(scene, offers, sizes),
        "planOfCombination": np.array(plans.by_combination, np.int32),
        "table": _table_layout(plans.population, scene),
        **_machine(plans, offers),
    }


def _table_layout(population: Population, scene: Scene) -> dict[str, Any]:
    table = population.table
    template = Table.zeros(table.dtypes, [1])
    for name, value in population.initial_values.items():
        template[name][..., 0] = value
    return {
        "capacity": table.capacity,
        "offsets": dict(table.offsets),
        "vectors": [name for name, dtype in table.dtypes.items() if dtype.is_vector],
        "initialRow": template.data[:, 0].view(np.int32),
        "species": [
            {
                "name": name,
                "start": group.start,
                "channels": [each for rule in species.user_rules for each in rule.state],
            }
            for (name, species), group in zip(scene.all_species.items(), table.groups, strict=True)
        ],
    }


def _machine(plans: Plans, offers: Offers) -> dict[str, Any]:
    """The module and its memory, with the addresses of all that the page reads or writes there."""
    workspace = plans.workspace
    index = workspace.sorted_index
    sort = Schedule(sort_stages(workspace.old, index["place"]))
    schedules = [sort, *(each.schedule for each in plans.distinct)]
    scratch = Scratch(ScratchSize(*map(max, *(each.scratch_size for each in schedules))))
    table_count = 1 + len(workspace.clock) - workspace.outputs_at  # the start, and then the outputs
    named: dict[str, Array] = {
        "clock": workspace.clock,
        "bounds": workspace.bounds,
        "index": index.data,
        "ids": index["id"],
        "places": index["place"],
        "control": np.zeros(schedule.CONTROL_SIZE, np.int64),
        "scratch": scratch.words,
        "tables": np.zeros((table_count, *plans.population.table.size), FLOAT),
    }
    programs = [program for each in plans.distinct for program in each.programs]
    functions = _functions(programs)
    numbers = {
        address for each in programs for address, argument in each.slots if not isinstance(argument, ADDRESS_ARGUMENTS)
    }
    workspace.clock[layouts.SEED] = 0  # which the page sets
    roots = [*map(address_of, named.values()), *(address_of(each.records) for each in schedules)]
    owners = (named, scratch, schedules, programs, workspace, list(live_tables.static_trees.values()))
    image = Image(roots, owners, functions, numbers, STACK_TOP)

    used = list(dict.fromkeys([kernel("scheduler.lead").address, *image.function_words.values()]))
    fullest = max(plans.distinct, key=lambda each: len(each.plan.species))
    sources = ArgumentSources(fullest.run, offers.arguments)
    return {
        "module": compile_wasm([functions[address] for address in used]),
        "functionCount": len(used),  # the first is the scheduler
        "functionWords": np.array(
            [(image.moved(at), used.index(to)) for at, to in image.function_words.items()], np.int32
        ),
        "memory": {"base": STACK_TOP, "size": image.size, "data": image.data},
        "addresses": {name: image.moved(address_of(array)) for name, array in named.items()},
        "layout": {"clock": _constants(layouts), "control": _constants(schedule), "cpu": _cpu_layout()},
        "historyLength": plans.distinct[0].plan.history_length,
        "sort": _schedule(sort, image),
        "plans": [_plan(each, image, sources) for each in plans.distinct],
    }


def _functions(programs: list[ProgramStages]) -> dict[int, Function]:
    """Every kernel and formula, by its address on this machine."""
    functions = {
        kernel(name).address: Function(module_ir(name.split(".")[0]), name.split(".")[1]) for name in kernel_names()
    }
    for program in programs:
        for function, call in zip(program.functions, program.calls, strict=True):
            functions |= {int(call[name]): Function(function.text, name) for name in ("formula", "prologue")}
    return functions


def _schedule(which: Schedule, image: Image) -> dict[str, int]:
    return {"stages": image.moved(address_of(which.records)), "stageCount": len(which.records)}


def _plan(scheduled: ScheduledPlan, image: Image, sources: ArgumentSources) -> dict[str, Any]:
    sites = []  # where to write a setting: its key, its component, the address, and whether as a float
    inspected = []
    for species, program in zip(scheduled.plan.species, scheduled.programs, strict=True):
        name = species.context.settings.name
        for address, argument in program.slots:
            if not isinstance(argument, Parameter):
                continue
            source = sources.source_of(name, argument)
            if source:
                sites.append([*source, image.moved(address), argument.dtype is FLOAT])
        prologue, _ = program.stages
        inspected.append(
            {
                "name": name,
                "prologue": scheduled.schedule.stages.index(prologue),
                "calls": image.moved(address_of(program.calls)),
                "arguments": image.moved(program.slots[0][0]),
                **_steering(species, program),
            }
        )
    return {**_schedule(scheduled.schedule, image), "sites": sites, "species": inspected}


def _steering(species: SpeciesPlan, program: ProgramStages) -> dict[str, Any]:
    """For `viewer/inspection.js`: each formula up to the last behaviour's."""
    formulas: list[dict[str, Any] | None] = []
    for formula, function in zip(species.kernels, program.functions, strict=True):
        if not isinstance(formula, Steer):
            formulas.append(None)
            continue
        rule = formula.rule
        formulas.append(
            {
                "name": rule.label,
                "color": rule.color,
                "purpose": rule.purpose,
                "senses": rule.senses,
                "states": state_mask(rule.states),
                "hasProbe": function.has_probe,
                "lists": [search.list_index for search in function.searches if search.table in OWN_TABLES],
            }
        )
    while formulas and formulas[-1] is None:
        formulas.pop()
    settings = species.context.settings
    return {"formulas": formulas, "budget": None if settings.is_particle else settings.max_acceleration}


def _constants(module: ModuleType) -> dict[str, int]:
    return {name: value for name, value in vars(module).items() if name.isupper() and type(value) is int}


def _cpu_layout() -> dict[str, int]:
    call = {f"CALL_{name.upper()}": index for index, name in enumerate(cpu.CALL.names or ())}
    return {**_constants(cpu), **call, "CALL_SIZE": len(call), "QUERY_RADIUS": cpu.QUERY.radius, "TILE": TILE}
