"""The measures of a group."""
