"""The static world as arrays: the box, solids, trees, props and perches. `building.build_world` makes a `World`."""
