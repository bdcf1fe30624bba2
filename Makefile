PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4

# One Dagster instance for `achievements`, `dagster` and the UI, so that each sees the others' runs.
export DAGSTER_HOME ?= $(CURDIR)/.achievements/dagster

.PHONY: install demo ui job check test lint bench soak

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev,celery]'
	$(BIN)/python -m compileall -q achievements_pipeline
	touch $@

demo: install
	$(BIN)/achievements demo

# make ui CONFIG=.achievements/demo/achievements.toml
ui: install
	$(BIN)/achievements $(if $(CONFIG),--config $(CONFIG)) ui

# make job JOB=backfill_achievements
job: install
	$(BIN)/achievements $(if $(CONFIG),--config $(CONFIG)) exec dagster job execute -m achievements_pipeline.definitions -j $(JOB)

check: install
	$(PYTEST) --dist=worksteal -m "not processes" $(ARGS)

test: install
	$(PYTEST) --dist=loadgroup $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

soak: install
	SOAK=1 $(PYTEST) tests/faults $(ARGS)
