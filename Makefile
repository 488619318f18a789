PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GUEST := tests/kernel/rig/run --virtual-time --limit 1800

.PHONY: run test test-kernel test-packaging bench lint format clean

run: $(VENV)/.run
	$(BIN)/referee $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q $(ARGS)

# Boots an emulated kernel; tests/kernel/rig/packages lists what that needs from Debian 12.
test-kernel: $(VENV)/.dev
	$(GUEST) $(BIN)/pytest -q -p no:hypothesispytest tests/kernel $(ARGS)

# Runs the installer in throwaway Debian roots. Needs the network, root and debootstrap.
test-packaging: $(VENV)/.dev
	tests/packaging/run $(ARGS)

bench: bench-races bench-screen bench-readers bench-camera

bench-races: $(VENV)/.dev
	$(GUEST) $(BIN)/python -m tests.benchmarks.races $(ARGS)

bench-screen bench-readers: $(VENV)/.dev
	$(BIN)/pytest -q -s -p no:hypothesispytest tests/benchmarks/test_$(@:bench-%=%).py

bench-camera: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.camera $(if $(PHOTOS),"$(PHOTOS)") $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/shellcheck -x .ci/run systemd/*.sh systemd/referee-* tests/packaging/run

format: $(VENV)/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

clean:
	rm -rf $(VENV) build

# On a Pi, lgpio and picamera2 come from apt.
$(BIN)/pip:
	$(PYTHON) -m venv $(if $(wildcard /boot/firmware/config.txt),--system-site-packages) $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[lgpio]'
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,camera,lgpio]'
	touch $@ $(VENV)/.run
