"""The colours of the scales that birds are coloured by. They suit all common kinds of colour blindness."""

from typing import NamedTuple

from PIL import ImageColor

Colors = tuple[str, ...]


class Palette(NamedTuple):
    sequential: Colors  # stops whose lightness rises steadily
    cyclic: Colors  # dark, blue, light, orange and dark again; red-green colour blindness leaves blue and orange apart
    states: Colors
    groups: Colors
    species: Colors  # with colour blindness, those after the first few cannot all be told apart
    leader: str


# The sequential map is viridis, and the classes begin with Okabe and Ito's palette.
OUTDOOR = Palette(
    sequential=("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"),
    cyclic=("#2a2438", "#2f74d0", "#f2f0ea", "#e07b18", "#2a2438"),
    states=("#0072b2", "#f0e442", "#d55e00", "#cc79a7"),
    groups=("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#f0e442", "#d55e00", "#f2f0ea", "#2a2438"),
    species=(
        *("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#d55e00", "#56b4e9", "#f0e442", "#f2f0ea", "#2a2438"),
        *("#882255", "#44dd99", "#999933", "#332288", "#ffaabb", "#663300", "#aa44dd", "#888888", "#225522"),
    ),
    leader="#ffc21a",
)

# Each of these, even in full light, has a contrast ratio of at least 3 with the plain stage's background.
PLAIN = Palette(
    sequential=("#0b0a30", "#3a1c96", "#8c2a8c", "#c0403c", "#c47400"),
    cyclic=("#14101e", "#1f5fe0", "#489078", "#b85000", "#14101e"),
    states=("#0a62c8", "#b87c00", "#8a1400", "#14101e"),
    groups=("#0a62c8", "#c47400", "#8a1400", "#109c70", "#34148c", "#c468c0", "#585858", "#101010"),
    species=(
        *("#0a62c8", "#c47400", "#8a1400", "#109c70", "#34148c", "#c468c0", "#101010", "#585858", "#e02020"),
        *("#7a1860", "#0090b0", "#7c8400", "#14500c", "#8070f0", "#5a3810", "#9a10e0", "#b86c6c", "#0c4058"),
    ),
    leader="#c47400",
)


def display_rgb(name: str) -> tuple[float, ...]:
    """From 0 to 1, of a colour as CSS writes it."""
    return tuple(channel / 255 for channel in ImageColor.getrgb(name)[:3])
