# Builds wheels for Pyodide, and the site. `make site` comes here.
# These three belong together: a wheel loads only in a Pyodide that was built with the same Emscripten and Python.
PYODIDE_VERSION := 0.29.5
TOOLCHAIN_PACKAGES := emscripten=4.0.9 python=3.13 pip
PLATFORM := pyodide_2025_0_wasm32

CONDA ?= micromamba
TOOLCHAIN ?= .venv-pyodide
TOOLS := $(abspath $(TOOLCHAIN))
WORK := build/pyodide
PIP := $(TOOLS)/bin/python -m pip --quiet --disable-pip-version-check

# Setuptools takes its compiler and its tags from these. A link at -O2 would need a newer wasm-opt than conda-forge has.
CROSS := PATH="$(TOOLS)/bin:$$PATH" _PYTHON_HOST_PLATFORM=$(PLATFORM) \
	SETUPTOOLS_EXT_SUFFIX=.cpython-313-wasm32-emscripten.so CC="emcc -O2" CPPFLAGS= CFLAGS=-DNDEBUG \
	LDSHARED="emcc -sSIDE_MODULE=1 -sWASM_BIGINT" LDFLAGS=-O1

.PHONY: site wheel
.DELETE_ON_ERROR:

site: wheel $(WORK)/libraries $(WORK)/pyodide-$(PYODIDE_VERSION).tgz
	$(TOOLS)/bin/python tools/build_site.py dist/site $(WORK)/pyodide-$(PYODIDE_VERSION).tgz \
		$(WORK)/libraries/*.whl dist/*$(PLATFORM).whl

# It shares build/release with the native build, so Cython's C files are written once.
wheel: $(TOOLCHAIN)/ready
	rm -rf dist/*$(PLATFORM).whl build/release/lib.$(PLATFORM)-*/zombicide
	$(CROSS) $(PIP) wheel --no-build-isolation --no-deps --wheel-dir dist .

# All that a session imports. NumPy, click and rich are for batches and the terminal.
$(WORK)/libraries: $(TOOLCHAIN)/ready
	$(CROSS) $(PIP) wheel --no-cache-dir --no-binary msgspec --no-deps --wheel-dir $@.new msgspec
	$(PIP) download --platform any --no-deps --dest $@.new tomli tomli-w
	rm -rf $@ && mv $@.new $@

$(WORK)/pyodide-$(PYODIDE_VERSION).tgz: | $(TOOLCHAIN)/ready
	mkdir -p $(WORK)
	PATH="$(TOOLS)/bin:$$PATH" npm pack --silent --pack-destination $(WORK) pyodide@$(PYODIDE_VERSION)

# This Python's headers are made to describe wasm32: words of 4 bytes, no x86 assembly and no 128-bit integers.
$(TOOLCHAIN)/ready:
	@command -v $(CONDA) > /dev/null || { echo "make site needs micromamba, or CONDA=mamba or CONDA=conda"; exit 1; }
	$(CONDA) create --yes --quiet --prefix $(TOOLS) --override-channels --channel conda-forge $(TOOLCHAIN_PACKAGES)
	$(PIP) install "setuptools>=77" "Cython>=3.1,<4"
	sed -E -i.native -e 's/((SIZE|ALIGN)OF_(LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)) 8/\1 4/' \
		-e '/define (HAVE_GCC_ASM_|HAVE_.*UINT128_T|PY_HAVE_PERF_TRAMPOLINE|WITH_MIMALLOC)/d' \
		$(TOOLS)/include/python3.13/pyconfig.h
	@touch $@
