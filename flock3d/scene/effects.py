# TEMPORARY
from flock3d.scene.requirements import inactive_reason as why_idle
from flock3d.scene.requirements import unmet_requirement as lacking
from flock3d.scene.usage import may_have_hunters as has_hunters
from flock3d.scene.usage import missing_species_warning as unmeasured_species
from flock3d.scene.usage import rules_in_use

__all__ = ["has_hunters", "lacking", "rules_in_use", "unmeasured_species", "why_idle"]
