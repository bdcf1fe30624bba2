"""`achievements init`: from a history to a programme that fits it."""
