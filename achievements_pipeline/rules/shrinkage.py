"""When a loss is too large to trust. The reconcile's guard and the upstream checks share this line."""


def is_shrinkage(lost: int, had: int) -> bool:
    """Tell whether a loss looks more like a broken source than a correction: over a quarter, and over 20."""
    return lost > had / 4 and lost > 20
