"""The record of what happened: a run for each source swept, and an event for each decision or rank."""
