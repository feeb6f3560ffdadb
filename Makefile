PYTHON ?= python3
BIN := .venv/bin
SERVERS := .venv/servers
# The made-up passwords and names of secrets in the docs and the tests.
PLACEHOLDERS := ^(PASSWORD|pass|short|hook|mail|hunter2|sesame|other|meant for another file|a long enough one|jurat-[a-z-]+|gcsFaultToleranceOptions)$$
HAS_CHROMIUM := (command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome) >/dev/null
# With bytecode, or each of the suite's processes would compile the source again. Idle BLAS threads would spin.
PYTEST := env -u PYTHONDONTWRITEBYTECODE OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest --dist loadgroup --no-loadscope-reorder
# Where memory has ample room and may hold programs, the tests keep their files there. Only a failure leaves any.
HAS_SHM = $(shell $(BIN)/python -c 'import os; s = os.statvfs("/dev/shm"); assert s.f_bavail * s.f_frsize > 6e9 and not s.f_flag & os.ST_NOEXEC; print(1)' 2>/dev/null)
IN_MEMORY = $(if $(HAS_SHM),PYTEST_DEBUG_TEMPROOT=/dev/shm)

.PHONY: install console browser servers demo test test-long lint lock

install: console

# It does nothing unless the console's source has changed.
console: .venv/installed
	$(BIN)/python console/build.py

# Without bytecode Ray starts several times slower. pip would compile it on one processor.
# Some packages ship files for a later Python, which do not compile.
.venv/installed: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Jurat needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing Jurat's dependencies into .venv. This takes a few minutes, once."
	$(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint requirements.lock --editable '.[dev]'
	$(BIN)/python -W ignore -m compileall -qq -j 0 .venv/lib actors cluster configs jurat pipelines serve || true
	@touch $@

demo: install
	$(BIN)/jurat demo

# Debian's headless shell where that can be installed, since it is the lightest. Otherwise the tests use the
# machine's own Chromium, or Playwright's.
browser:
	@command -v chromium-headless-shell >/dev/null || (apt-get update -qq && apt-get install -qq --no-install-recommends chromium-headless-shell) >/dev/null 2>&1 || true

test: install browser
	@$(HAS_CHROMIUM) || $(BIN)/playwright install chromium
	$(BIN)/python console/build.py test
	$(IN_MEMORY) $(PYTEST) --numprocesses 3 -m 'not long' -o tmp_path_retention_policy=failed -o tmp_path_retention_count=1

# Debian's PgBouncer and its OpenID provider Glewlwyd, where they can be had. They are unpacked with the libraries
# that the machine lacks, since installing them would start each as a service. Without them their tests skip.
servers: .venv/installed
	@test -d $(SERVERS)/usr/bin || (mkdir -p $(SERVERS) && cd $(SERVERS) && { apt-get update -qq; \
	    apt-get download -qq pgbouncer glewlwyd $$(apt-get install -s --no-install-recommends pgbouncer glewlwyd | awk '/^Inst lib/ {print $$2}'); } && \
	    for package in *.deb; do dpkg-deb -x $$package . && rm $$package; done) >/dev/null 2>&1 || true

test-long: install browser servers
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable '.[desktop]'
	$(PYTEST) --numprocesses 2 -m long

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python console/build.py check
	git ls-files -z ':!console/package-lock.json' ':!configs/playbooks/models' | xargs -0 $(BIN)/detect-secrets-hook --no-verify --exclude-secrets '$(PLACEHOLDERS)'

# Pins what is installed in .venv. A build's local label, such as torch's +cpu, is left out.
lock:
	$(BIN)/python -m pip list --format=freeze --exclude jurat --exclude pip --exclude setuptools | sed 's/+.*//' > requirements.lock
