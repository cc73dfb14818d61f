# The vectors and the wiping under each compiler and level of optimisation, on aarch64 and on musl.

BUILDS ?= $(addprefix gcc-,O0 Og O2 O3 Os) $(addprefix clang-,O0 O1 O2 O3 Os) aarch64 musl
BUILD_FILES = $(or $(FILES),tests/known_answers)
COMPILER_gcc := gcc
COMPILER_clang := clang-19
COMPILER_aarch64 := aarch64-linux-gnu-gcc
COMPILER_musl := musl-gcc

.PHONY: builds builds-aarch64 builds-musl
builds: $(BUILDS:%=builds-%) ## Replay the vectors under GCC and Clang at each level, on aarch64 and on musl

builds-%: $(VENV)/ready
	$(MAKE) vectors pytest FILES='$(BUILD_FILES)' TESTS=tests/api/test_residue.py PYTEST_FLAGS=-q \
	    BUILD=$(BUILD)/builds/$* CC=$(COMPILER_$(firstword $(subst -, ,$*))) \
	    CFLAGS='-$(lastword $(subst -, ,$*)) -Werror'

# Python cannot load these two, so it sends each call to a program that is linked with them.
# $(1) is the build, and $(2) the probes that it needs.
foreign_probes = $(MAKE) BUILD=$(BUILD)/builds/$(1) CC=$(COMPILER_$(1)) CFLAGS=-Werror \
    $(BUILD)/builds/$(1)/libprovec.so $(2:%=$(BUILD)/builds/$(1)/probes/%)

builds-aarch64: all $(VENV)/ready
	+$(call foreign_probes,aarch64,serve.static residue.static)
	PROVEC_FOREIGN=$(BUILD)/builds/aarch64 PROVEC_EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu' \
	    $(MAKE) vectors pytest FILES='$(BUILD_FILES)' TESTS=tests/api/test_residue.py \
	    PYTEST_FLAGS='-q -k "not shared and not no-pie"'

builds-musl: all $(VENV)/ready
	+$(call foreign_probes,musl,serve.static)
	PROVEC_FOREIGN=$(BUILD)/builds/musl $(MAKE) vectors FILES='$(BUILD_FILES)'
