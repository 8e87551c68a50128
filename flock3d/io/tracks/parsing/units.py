"""The units that a column's title may name, in lower case, with their sizes in SI units."""

SECONDS_PER_DAY = 86_400

LENGTH_UNITS = {
    **dict.fromkeys(("m", "metres", "meters"), 1.0),
    **{"cm": 0.01, "mm": 0.001, "km": 1000.0, "ft": 0.3048, "feet": 0.3048, "inch": 0.0254, "nm": 1e-9},
    **dict.fromkeys(("um", "\u03bcm", "micron", "microns"), 1e-6),
}
TIME_UNITS = {
    **dict.fromkeys(("s", "sec", "seconds", "utc"), 1.0),
    **{"ms": 1e-3, "msec": 1e-3, "cs": 0.01, "centisec": 0.01, "min": 60.0, "h": 3600.0, "days": SECONDS_PER_DAY},
}
SPEED_UNITS = {f"{name}/s": size for name, size in LENGTH_UNITS.items()} | {"km/h": 1 / 3.6}
PIXEL_UNITS = ("px", "pixel", "pixels")
FRAME_UNITS = ("frame", "frames")
ALL_UNITS = {*LENGTH_UNITS, *PIXEL_UNITS, *TIME_UNITS, *FRAME_UNITS, *SPEED_UNITS}
