"""The jobs: those that only add, and those that only a person may start."""
