"""The Dagster layer. A step calls the engine and turns its result into metadata; no rule lives here."""
