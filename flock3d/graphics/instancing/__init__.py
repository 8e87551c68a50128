"""The instance buffer of a species: one record a bird, grouped by level of detail (LOD)."""
