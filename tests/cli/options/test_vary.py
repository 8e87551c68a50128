import pytest

from flock3d.cli.options.vary import parse_variation


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("cohesion.weight=0:0.3:4", [0, 0.1, 0.2, 0.3]),
        ("flock.count=1:3:5", [1, 2, 3]),
        ("perception.neighbors=radius, nearest", ["radius", "nearest"]),
        ("cohesion.enabled=true,false", [True, False]),
        ("goal.position=[0,1,2],[3,4,5]", [[0, 1, 2], [3, 4, 5]]),
    ],
)
def test_values_are_read_as_typed(typed, values):
    assert parse_variation(typed)[1] == values
