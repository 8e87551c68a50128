"""The box, solids, trees and their perches, as arrays."""
