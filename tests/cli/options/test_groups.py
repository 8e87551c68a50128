from dataclasses import dataclass
from typing import Annotated

import typer

from flock3d.cli.options.groups import expand_option_groups


@dataclass(frozen=True)
class Size:
    width: Annotated[int, typer.Option("-w")] = 4
    height: int = 3


def test_a_groups_options_take_its_place_in_the_signature_and_arrive_as_one_value():
    def draw(*, title: str = "", size: Size, bold: bool = False):
        received.append((title, size, bold))

    received = []
    app = typer.Typer(add_completion=False)
    app.command()(expand_option_groups(draw))
    assert [option.opts for option in typer.main.get_command(app).params] == [
        ["--title"],
        ["-w"],
        ["--height"],
        ["--bold"],
    ]
    app(["-w", "9", "--bold"], standalone_mode=False)
    assert received == [("", Size(9, 3), True)]
