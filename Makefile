PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GUEST := tests/kernel/rig/run --virtual-time --limit 1800
SERVICE := $(BIN)/pytest -q --basetemp=build/service tests/kernel/service/evening.py
ON_KERNEL := bench-races bench-usb-races bench-lamp bench-idle
ON_HOST := bench-ruling bench-dead-heat bench-footprint bench-replay bench-damage
BY_PYTEST := bench-screen bench-readers bench-store

# The tests start many processes, and each would otherwise compile the whole program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test soak test-kernel test-gpio test-service test-systems test-sticks test-arm test-packaging bench pictures languages lint format clean bytecode

run: $(VENV)/.run
	$(BIN)/referee $(ARGS)

# Many tests wait on other processes, so three workers are quicker than two, even on two cores.
test: $(VENV)/.dev
	$(BIN)/pytest -q --numprocesses=3 --dist=worksteal $(ARGS)

# Random evenings, far more of them than `make test` plays.
soak: $(VENV)/.dev
	SOAK=$(or $(EVENINGS),300) $(BIN)/pytest -q --numprocesses=auto tests/table/test_any_evening.py

# Boots an emulated kernel; tests/kernel/rig/packages lists what that needs from Debian 12.
test-kernel: test-gpio test-service

test-gpio: bytecode
	$(GUEST) --keyboard $(BIN)/pytest -q tests/kernel --ignore=tests/kernel/service $(ARGS)

# Installs the box on a clean Debian 12 and plays on it. Needs the network and root.
# It leaves screenshots in build/service.
test-service: bytecode
	mkdir -p build
	$(SERVICE) tests/kernel/service/television.py -k 'tv_is_driven or debian12 and not renders' $(ARGS)

# The same on Debian 12, Debian 13, and with the camera's packages; ARGS='-k debian13' picks one.
test-systems: $(VENV)/.dev
	mkdir -p build
	$(SERVICE) $(ARGS)

# USB sticks in an installed box: FAT32 on Debian 12, and exFAT on Debian 13. Also needs dosfstools
# and exfatprogs.
test-sticks: $(VENV)/.dev
	mkdir -p build
	$(BIN)/pytest -q --basetemp=build/sticks tests/kernel/service/sticks.py $(ARGS)

# The ARM wheels on an emulated Pi 3 core. Needs the network and qemu-user-static.
test-arm: $(VENV)/.dev
	$(BIN)/pytest -q --numprocesses=2 --dist=loadgroup tests/arm $(ARGS)

# Runs the installer in throwaway Debian roots. Needs the network, root and debootstrap.
test-packaging: $(VENV)/.dev
	tests/packaging/run $(ARGS)

# One at a time, on an idle machine, with Xvfb. A missed target does not stop the rest.
bench:
	$(MAKE) --keep-going --jobs=1 $(ON_KERNEL) $(ON_HOST) $(BY_PYTEST) bench-camera bench-voice

$(ON_KERNEL): bytecode
	$(GUEST) $(BIN)/python -m tests.benchmarks.$(subst -,_,$(@:bench-%=%)) $(ARGS)

$(ON_HOST): $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.$(subst -,_,$(@:bench-%=%)) $(ARGS)

$(BY_PYTEST): $(VENV)/.dev
	$(BIN)/pytest -q -s tests/benchmarks/test_$(@:bench-%=%).py

bench-camera: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.camera_stills $(if $(PHOTOS),"$(PHOTOS)")
	$(BIN)/python -m tests.benchmarks.camera $(if $(PHOTOS),"$(PHOTOS)")
	$(BIN)/python -m tests.benchmarks.camera_play $(ARGS)

# Fetches the voice, and PyTorch and Whisper to listen to it.
bench-voice: $(VENV)/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[voice]' torch transformers
	$(BIN)/python -m tests.benchmarks.voice_names
	$(BIN)/python -m tests.benchmarks.voice $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.screen.pictures docs/pictures

# Gives each translation an empty entry for any new wording, and comments out its stale ones.
languages: $(VENV)/.run
	for file in referee/text/languages/*.po; do $(BIN)/referee language $$file || exit; done

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/shellcheck -x .ci/run systemd/*.sh systemd/referee-* tests/packaging/run

format: $(VENV)/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

clean:
	rm -rf $(VENV) build

# The emulated machine cannot write to the host's files.
bytecode: $(VENV)/.dev
	$(BIN)/python -m compileall -q referee tests

# On a Pi, lgpio and picamera2 come from apt.
$(BIN)/pip:
	$(PYTHON) -m venv $(if $(wildcard /boot/firmware/config.txt),--system-site-packages) $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[lgpio]'
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,camera,lgpio]'
	touch $@ $(VENV)/.run
