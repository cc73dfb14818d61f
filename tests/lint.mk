# Formatting and static checks. The C tools come from the system, the others from pinned packages.

CLANG_FORMAT ?= clang-format-19
CLANG_TIDY ?= clang-tidy-19
LINT_VENV ?= build/lint-venv
LINT_BIN = $(LINT_VENV)/bin

C_FILES = $(sort $(shell find impl tests docs proofs bindings/openssl bindings/amalgamation -name '*.[ch]'))
SHELL_SCRIPTS = .ci/run docker/run $(wildcard spec/check-* spec/run-*) tests/make-venv \
                tests/bench/peers/unpack-from-trixie
# Other peers' rows are left out, since their headers come only with `make bench`.
TIDY_SOURCES ?= $(wildcard impl/*/*.c docs/examples/*.c tests/*/*.c tests/bench/claims/*.c) \
                $(wildcard bindings/openssl/*.c) tests/bench/peers/openssl.c proofs/runner/late_z3.c

.PHONY: lint lint-c lint-python lint-scripts format

$(LINT_VENV)/ready: tests/requirements-lint.txt tests/requirements.txt
	$(make_venv)

lint: lint-python lint-scripts lint-c lint-rust ## Check the C, the Python, the Rust, the shell scripts and the Dockerfile

# Checks the sources $(1) with the flags $(2).
tidy = $(if $(1),$(CLANG_TIDY) --quiet $(1) -- $(filter-out --param=%,$(LIB_FLAGS)) $(2) \
           -Itests/bench -DZ3='"z3"' $(PROBE_FLAGS) -Wno-unused-function -fno-caret-diagnostics)
# These name their own tier.
PORTABLE_SOURCES = $(shell grep -l '^.define PV_TIER portable' $(TIDY_SOURCES))
WIDE_SOURCES = $(shell grep -lE '^.define PV_(TIER (avx512|ifma)|LANES 8|MULTIPLIER 52)' $(TIDY_SOURCES))

lint-c: $(BUILD)/probes/calls.inc
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)
	@$(call tidy,$(filter-out $(PORTABLE_SOURCES) $(WIDE_SOURCES),$(TIDY_SOURCES)),$(TIER_FLAGS_$(lastword $(TIERS))))
	@$(call tidy,$(PORTABLE_SOURCES))
	@$(call tidy,$(WIDE_SOURCES),$(TIER_FLAGS_ifma))

lint-python: $(LINT_VENV)/ready
	$(LINT_BIN)/ruff check .
	$(LINT_BIN)/ruff format --check .
	$(LINT_BIN)/mypy --strict bindings/python
	$(LINT_BIN)/mypy --strict bindings/amalgamation
	$(LINT_BIN)/mypy --strict impl/generated/scripts
	$(LINT_BIN)/mypy --strict proofs

lint-scripts: $(LINT_VENV)/ready
	$(LINT_BIN)/shellcheck $(SHELL_SCRIPTS)
	$(LINT_BIN)/hadolint docker/Dockerfile

format: $(LINT_VENV)/ready ## Reformat the C and the Python
	@$(CLANG_FORMAT) -i $(C_FILES)
	$(LINT_BIN)/ruff format .
