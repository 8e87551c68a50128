"""Seamless loops: a stretch of a run that ends as it begins.

The birds, as they are at the loop's end, fly on into its beginning. This is the *seam*. There each bird tracks its
reference trajectory, which is its own flight the first time round, and crossfades into that once it has caught up. So
the join is flown, round solids and within the birds' limits.
"""
