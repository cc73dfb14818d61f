# The test suite, in a virtual environment of its own.

VENV ?= build/venv
TESTS ?= tests
TEST_PYTHON = PROVEC_BUILD=$(abspath $(BUILD)) $(VENV)/bin/python
PYTEST = $(TEST_PYTHON) -m pytest -c tests/pytest.ini $(PYTEST_FLAGS)

.PHONY: test pytest spec-vectors

$(VENV)/ready: tests/requirements.txt
	$(PYTHON) -m venv --clear $(VENV)
	$(VENV)/bin/python -m pip install --quiet --requirement $<
	touch $@

test: pytest ## Run the tests, and check that the receipt of the proofs is current
	$(if $(wildcard proofs/prove.py),$(PYTHON) proofs/prove.py --check-receipt)

pytest: all $(VENV)/ready ## Run the tests alone (TESTS=files, PYTEST_FLAGS=options)
	$(PYTEST) $(TESTS)

spec-vectors: all $(VENV)/ready ## Record what the spec computes, for machines without Cryptol
	$(if $(filter tests,$(TESTS)),cryptol --version && rm -f tests/spec_vectors/*.json)
	PROVEC_SPEC=record $(PYTEST) -m spec $(TESTS)

# A shim exports static functions of the library to the tests: see tests/shims/shim.h.
define shim_rule
$(BUILD)/shims/%.$(1).so: tests/shims/%.c $(BUILD)/libprovec.a
	@mkdir -p $$(@D)
	$$(CC) $$(LIB_FLAGS) $$(TIER_FLAGS_$(1)) $$(CFLAGS) -DSHIM=SHIM -E -P $$< -o $$(@:.so=.i)
	$$(CC) $$(LIB_FLAGS) $$(KERNEL_FLAGS) $$(TIER_FLAGS_$(1)) $$(CFLAGS) -MMD -MP -shared \
	    -Wno-unused-function -Wl,-Bsymbolic $$(LDFLAGS) $$< $(BUILD)/libprovec.a -o $$@
endef
$(foreach tier,$(TIERS),$(eval $(call shim_rule,$(tier))))
-include $(wildcard $(BUILD)/shims/*.d)

$(BUILD)/programs/%: tests/programs/%.c $(BUILD)/libprovec.a
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) $(CFLAGS) $(LDFLAGS) $^ -o $@
