"""The code location that Dagster loads: `dagster job execute -m achievements_pipeline.definitions -j JOB`."""

from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.settings import load_settings

defs = build_definitions(load_settings())
