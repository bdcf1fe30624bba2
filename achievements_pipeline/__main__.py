"""Lets `python -m achievements_pipeline` stand for `achievements`."""

from achievements_pipeline.cli.main import main

main()
