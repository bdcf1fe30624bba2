"""Grants and badges. Each function takes a database and returns a small result; none knows of git or Dagster."""
