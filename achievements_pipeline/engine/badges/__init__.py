"""Turns counts of grants into ranks. Only `revoking` and `moderation` take a rank away."""
