import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from flock3d import Flock3DError, plot_sweep

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def table_of(*varied):
    table = pd.DataFrame(itertools.product(*varied, [1, 2]), columns=[*"xyz"[: len(varied)], "seed"])
    return table.assign(collisions=np.random.default_rng(1).random(len(table)), error="")


@pytest.mark.parametrize(
    "varied", [[[1, 2]], [["a", "$^$"], ["$_$", 2]], [[[0, 1], [1, 0]], range(5)], [[1], ["a"], [True, False]]]
)
def test_any_shape_of_sweep_is_plotted_even_with_failed_runs(varied):
    table = table_of(*varied)
    table.loc[:1, "collisions"] = np.nan
    plot_sweep(table).savefig("p.png")
    assert np.ptp(np.asarray(Image.open("p.png").convert("RGB")), axis=2).max() > 100, "something in colour"


def test_a_curve_is_the_mean_over_the_seeds_that_the_table_has_in_any_order():
    table = table_of([3, 1, 2]).assign(drift=lambda rows: -rows.x * rows.seed, mean_speed_variance=1.0)
    drift, variance = plot_sweep(table.iloc[[4, 0, 3, 5, 1]], ["drift", "mean_speed_variance"]).axes
    assert drift.lines[0].get_xydata().tolist() == [[1, -2], [2, -3], [3, -4.5]]
    assert drift.get_ylim()[0] < -6
    assert variance.get_ylabel() == "variance of\nmean speed, (m/s)²"


def test_a_released_table_is_plotted_from_its_file():
    table = pd.read_csv(Path(__file__).parents[2] / "released" / "c0f127e" / "sweep.csv")
    assert [axes.get_xlabel() for axes in plot_sweep(table).axes] == ["behaviors.dive.strength"] * 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["r.csv"], "DataFrame"), ([pd.DataFrame({"t": [1]})], "not a sweep"), ([table_of([1]), "spin"], "collisions")],
)
def test_a_mistake_names_its_cause(arguments, cause):
    with pytest.raises(Flock3DError, match=cause):
        plot_sweep(*arguments)


def test_an_observable_that_is_never_defined_gets_no_plot():
    assert len(plot_sweep(table_of([1, 2]).assign(infected=np.nan)).axes) == 1
