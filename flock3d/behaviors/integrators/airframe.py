"""The settings of aerodynamic flight. The defaults are a starling's."""

from flock3d.core.declarations import Requirement, Section, Vector, setting

AERODYNAMIC = Requirement('flock.flight = "aerodynamic"', lambda _, species: species.flight == "aerodynamic")


class Aerodynamics(Section):
    mass: float = setting(
        0.08,
        "The mass of a bird.",
        unit="kg",
        within=(0.001, 100),
        slider=(0.01, 2),
        logarithmic=True,
        needs=AERODYNAMIC,
    )
    wing_area: float = setting(
        0.024,
        "The area of both wings together.",
        unit="m²",
        within=(0.0001, 10),
        slider=(0.005, 0.5),
        logarithmic=True,
        needs=AERODYNAMIC,
    )
    max_power: float = setting(
        100.0,
        "The most power that flapping gives, per kilogram. At 0 a bird can only glide.",
        unit="W/kg",
        within=(0, 1000),
        slider=(0, 200),
        needs=AERODYNAMIC,
    )
    max_roll_rate: float = setting(
        900.0, "The highest roll rate.", unit="°/s", within=(1, 3600), slider=(30, 1800), needs=AERODYNAMIC
    )
    direct_share: float = setting(
        0.9,
        "The share of a sideways request that the wings give at once, before the bank has built up.",
        within=(0, 1),
        slider=(0, 1),
        needs=AERODYNAMIC,
    )
    wind: Vector = setting(
        (0.0, 0.0, 0.0), "The velocity of the air.", unit="m/s", within=(-50, 50), slider=(-10, 10), needs=AERODYNAMIC
    )
