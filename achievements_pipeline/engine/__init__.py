"""Grants and badges. A function takes a database and returns a small result. None knows git or Dagster."""
