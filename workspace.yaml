load_from:
  - python_module: achievements_pipeline.definitions
