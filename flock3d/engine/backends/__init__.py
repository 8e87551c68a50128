"""One package for each way of running formulas."""
