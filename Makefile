PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GUEST := tests/kernel/rig/run --virtual-time --limit 1800

.PHONY: run test test-kernel bench lint format clean

run: $(VENV)/.run
	$(BIN)/referee $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q $(ARGS)

# Boots an emulated kernel; tests/kernel/rig/packages lists what that needs from Debian 12.
test-kernel: $(VENV)/.lgpio
	$(GUEST) $(BIN)/pytest -q -p no:hypothesispytest tests/kernel $(ARGS)

bench: $(shell grep -o '^bench-[a-z-]*' Makefile)

bench-races: $(VENV)/.lgpio
	$(GUEST) $(BIN)/python -m tests.benchmarks.races $(ARGS)

bench-camera: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.camera $(if $(PHOTOS),"$(PHOTOS)") $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: $(VENV)/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

clean:
	rm -rf $(VENV) build

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,camera]'
	touch $@ $(VENV)/.run

$(VENV)/.lgpio: $(VENV)/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[lgpio]'
	touch $@
