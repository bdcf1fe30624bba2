PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
TOOLS ?= $(VENV)/tools
PYTEST := TEST_TOOLS=$(abspath $(TOOLS)) $(BIN)/pytest --numprocesses=auto --maxprocesses=4

# One Dagster instance for `achievements`, `dagster` and the UI, so that each sees the others' runs.
export DAGSTER_HOME ?= $(CURDIR)/.achievements/dagster

.PHONY: install tools demo ui job check test lint bench soak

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
	$(PYTEST) --dist=worksteal -m "not slow" $(ARGS)

# What only tests need. Without micromamba or npm, the tests that need it skip.
tools: $(TOOLS)/gitea $(TOOLS)/github.graphql $(TOOLS)/verifier

$(TOOLS)/gitea:
	mkdir -p $(TOOLS)
	-micromamba create --quiet --yes --no-deps --prefix $(abspath $(TOOLS))/conda --channel conda-forge gitea=1.25 actionlint=1.7 \
		&& ln -sf conda/bin/actionlint conda/bin/gitea $(TOOLS)

$(TOOLS)/github.graphql:
	mkdir -p $(TOOLS)
	-cd $(TOOLS) && tar xzf $$(npm pack --silent @octokit/graphql-schema@16.0.0) package/schema.graphql \
		&& mv package/schema.graphql github.graphql

$(TOOLS)/verifier:
	-npm install --silent --ignore-scripts --prefix $@ $(addprefix @digitalcredentials/,vc@10.0.2 data-integrity@2.6.0 \
		eddsa-rdfc-2022-cryptosuite@1.3.0 security-document-loader@8.0.0 vc-bitstring-status-list@1.0.0)

test: install tools
	$(PYTEST) --dist=loadgroup $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

soak: install tools
	SOAK=1 $(PYTEST) tests/faults tests/decisions/test_any_sequence.py tests/people/test_read_in_slices.py $(ARGS)
	SOAK=1 $(PYTEST) --dist=loadgroup -m soak
