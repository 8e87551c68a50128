"""A frame as rows of the table of tracks, for the track writers and `Simulation.record`."""

from collections.abc import Callable

import numpy as np

from flock3d.behaviors.state_names import title_fault
from flock3d.core.errors import Flock3DError
from flock3d.sim.frame import Frame, concatenate_birds
from flock3d.sim.recording.channels import Columns, absent_values, columns_of_channels
from flock3d.sim.recording.columns import COLUMNS, KINDS, STATE_NAMES, WING_COLUMNS


def columns_of(frame: Frame, encode_kind: Callable[[str], object] = str) -> Columns:
    """`COLUMNS`, and then those of the channels, with a row for each bird, species by species.

    An event may switch a rule on or off, so the next frame may have other channels.
    """
    groups = list(frame.species.values())
    ids = concatenate_birds(groups, "ids")
    times = np.full(len(ids), round(frame.time, 9))
    kinds = np.repeat([encode_kind(KINDS.get(name, name)) for name in frame.species], list(map(len, groups)))
    states = STATE_NAMES[concatenate_birds(groups, "states")]
    float_arrays = ("positions", "velocities", "ups", "headings", *WING_COLUMNS.values())
    floats = np.column_stack([concatenate_birds(groups, name) for name in float_arrays])
    fault = title_fault(rule for _, species in frame.groups for rule in species.user_rules)
    if fault:  # a run checks only the rules that are on
        raise Flock3DError(fault)
    channels = stack_columns([(len(birds), columns_of_channels(birds.channels)) for birds in groups])
    return dict(zip(COLUMNS, (times, ids, kinds, states, *floats.T), strict=True)) | channels


def stack_columns(parts: list[tuple[int, Columns]]) -> Columns:
    """Join tables, each given with its number of rows. The result has every column that any of them has."""
    titles = dict.fromkeys(title for _, columns in parts for title in columns)
    return {
        title: np.concatenate(
            [columns[title] if title in columns else absent_values(title, count) for count, columns in parts]
        )
        for title in titles
    }
