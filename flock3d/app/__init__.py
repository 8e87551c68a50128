"""The window, its clock, its input and its panel."""
