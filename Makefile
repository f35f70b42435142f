# Every target makes the virtual environment that it needs. It takes Python 3.11+, make and a C compiler.

PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
CHECKED := .venv-checked

BUILD_INPUTS := setup.py pyproject.toml $(shell find src/zcore -name '*.pyx' -o -name '*.pxd')
# Without isolation, pip compiles only what has changed.
INSTALL := -m pip install --quiet --disable-pip-version-check --no-build-isolation

.PHONY: help demo test bench docs codes types words lint checked wheel site clean
.PRECIOUS: %/pyvenv.cfg
.DELETE_ON_ERROR:

help:
	@echo "make demo     tell a game that the bot wins, then simulate a thousand"
	@echo "make test     run the tests"
	@echo "make bench    measure speed, beside OpenSpiel and python-chess"
	@echo "make docs     build the manual in docs/_build/html, and run its examples"
	@echo "make codes    write the core's enumerations and C header, after a change to their lists or to a public .pxd"
	@echo "make types    write the protocol's TypeScript types, after a change to a request, a reply or a record"
	@echo "make words    gather the messages to translate, and compile the translations"
	@echo "make lint     check style, types, stubs and the direction of imports"
	@echo "make checked  play random games on a core with invariant checks, ASan and UBSan (Linux, GCC)"
	@echo "make wheel    build a manylinux wheel in dist/, which installs without a compiler"
	@echo "make site     build a wheel for Pyodide, and dist/site, which plays in a browser with no server (needs micromamba)"
	@echo "make clean    remove all that these made"

demo: $(VENV)/with-core
	@$(BIN)/python docs/examples/story.py
	$(BIN)/zombicide simulate convoy --players 2 --games 1000 --seed 1

test: $(VENV)/with-test
	$(BIN)/python -m pytest $(ARGS)

bench: $(VENV)/with-bench
	$(BIN)/python -m pytest bench --quiet $(ARGS)

# The manual's examples and the type checker import the integrations, which the tests' extra brings.
docs: $(VENV)/with-test $(VENV)/with-docs
	$(BIN)/sphinx-build -q -W --keep-going -b html -d docs/_build/doctrees docs docs/_build/html
	$(BIN)/sphinx-build -q -W --keep-going -b doctest -d docs/_build/doctrees docs docs/_build/doctest

# This must run before the core is built, so it needs only msgspec and tomli.
codes: $(VENV)/pyvenv.cfg
	$(BIN)/python $(INSTALL) msgspec tomli
	$(BIN)/python tools/generate_codes.py
	$(BIN)/python tools/generate_c_api.py

types: $(VENV)/with-test
	$(BIN)/python tools/generate_types.py

words: $(VENV)/with-test
	$(BIN)/python tools/update_catalogues.py

lint: $(VENV)/with-test $(VENV)/with-lint
	$(BIN)/python tools/generate_codes.py --check
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	PATH="$(BIN):$$PATH" cython-lint $$(find src bench docs tests -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/mypy --strict tools tests/api/typed_client.py
	$(BIN)/pyright --pythonpath $(BIN)/python tests/api/typed_client.py
	$(BIN)/python -m mypy.stubtest zcore --allowlist .ci/stubtest-allowlist.txt
	$(BIN)/lint-imports
	cd docs/examples/node && export PATH="$(BIN):$$PATH" && npm install --silent --no-package-lock && npx tsc

SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
CHECKED_TESTS ?= tests/packaging/test_checked_build.py tests/test_conformance.py \
	tests/board/test_random_games.py tests/packs/test_mixed_games.py tests/effects/test_random_edits.py \
	tests/language/test_random_programs.py tests/language/test_limits_of_play.py \
	tests/second_edition/test_random_second_games.py \
	tests/robustness/test_limits.py tests/capi/test_refusals.py tests/search/test_contract.py \
	tests/encodings/test_updates.py::test_a_board_at_the_limits \
	tests/encodings/test_completeness.py::test_any_position_that_passes_the_check_can_be_encoded

# Python is not itself instrumented, so the runtime is preloaded, and Python's own allocator must stand aside.
checked: $(CHECKED)/pyvenv.cfg
	rm -rf build/checked/lib.*/zombicide
	ZCORE_CHECKED=1 CC=gcc CFLAGS="$(SANITIZE) -g1" LDFLAGS="$(SANITIZE)" $(CHECKED)/bin/python $(INSTALL) . pytest hypothesis
	ZCORE_CHECKED=1 LD_PRELOAD=$$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \
		$(CHECKED)/bin/python -m pytest --capture=sys $(CHECKED_TESTS) $(ARGS)

# Python files that were deleted from the source would otherwise linger in the build folder, and be packed.
wheel: $(VENV)/with-wheel
	rm -rf build/wheel build/release/lib.*/zombicide
	$(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-build-isolation --no-deps --wheel-dir build/wheel .
	PATH="$(BIN):$$PATH" auditwheel repair --strip --wheel-dir dist build/wheel/*.whl

site:
	@$(MAKE) --no-print-directory --file tools/pyodide.mk

clean:
	rm -rf $(VENV) $(CHECKED) .venv-pyodide build dist docs/_build docs/examples/node/node_modules src/*.egg-info
	find src -name '*.so' -delete

%/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv $*
	$*/bin/python $(INSTALL) "setuptools>=77" "Cython>=3.1,<4"

$(VENV)/with-core: $(BUILD_INPUTS) | $(VENV)/pyvenv.cfg
	@echo "Compiling the core. The first time, this takes a minute or two."
	$(BIN)/python $(INSTALL) --editable .
	@touch $@

$(VENV)/with-%: $(VENV)/with-core
	$(BIN)/python $(INSTALL) --editable ".[$*]"
	@touch $@
