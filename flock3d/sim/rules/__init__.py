"""Users' rules in a run: its own copies of them, and the checks that refuse a wrong one."""
