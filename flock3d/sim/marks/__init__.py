"""Which marks are refused, and whether each is made. `behaviors/guidance/marks.py` flies to them."""
