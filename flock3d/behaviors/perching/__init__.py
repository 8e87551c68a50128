"""Stop mode: finding a perch, landing, resting and taking off."""
