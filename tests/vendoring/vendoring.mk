# Checks of the forms that other projects build. `make test` runs the test_*.py beside this file.

.PHONY: bench-amalgamation
bench-amalgamation: all $(VENV)/ready ## Time the amalgamation against make's build, on each tier
	PYTHONPATH=tests $(TEST_PYTHON) -m vendoring.speed

$(BUILD)/bench/amalgamation.so: tests/bench/provec.c $(BUILD)/amalgamation/provec.o
	$(BENCH_CC) $(BUILD)/amalgamation/provec.o -Wl,-Bsymbolic

$(BUILD)/vendoring-venv/ready: tests/vendoring/requirements.txt
	$(make_venv)
