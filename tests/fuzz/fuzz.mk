# libFuzzer on each parser: the C ones under ASan and UBSan, and the Python one through Atheris.
# Corpora grow in $(FUZZ)/corpus, and an input that fails is saved in $(FUZZ).

FUZZ := $(BUILD)/fuzz
FUZZ_CC ?= clang-19
FUZZ_SECONDS ?= 60
FUZZ_C_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_PYTHON = PYTHONPATH=tests:$(FUZZ)/atheris $(TEST_PYTHON)
FUZZ_OPTIONS = -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_funcs=0 \
               -print_final_stats=1 -artifact_prefix=$(FUZZ)/ $<

.PHONY: fuzz fuzz-library fuzz-key_file $(FUZZ_C_TARGETS:%=fuzz-%)
.PRECIOUS: $(FUZZ)/corpus/%

fuzz: $(FUZZ_C_TARGETS:%=fuzz-%) fuzz-key_file ## Fuzz each parser for FUZZ_SECONDS=60

$(FUZZ)/corpus/%: | all $(VENV)/ready
	$(FUZZ_PYTHON) tests/fuzz/seeds.py $* $@

# Coverage of the branch-free kernels would only slow the search, so they get none.
fuzz-library:
	$(MAKE) $(FUZZ)/libprovec.a BUILD=$(FUZZ) CC=$(FUZZ_CC) KERNEL_FLAGS=-fno-sanitize=fuzzer-no-link \
	    LIB_FLAGS='$(LIB_FLAGS) -fsanitize=fuzzer-no-link' CFLAGS='$(SANITIZERS)'

$(FUZZ_C_TARGETS:%=fuzz-%): fuzz-%: $(FUZZ)/corpus/% fuzz-library
	$(FUZZ_CC) $(LIB_FLAGS) $(SANITIZERS) -fsanitize=fuzzer tests/fuzz/$*.c $(FUZZ)/libprovec.a \
	    -o $(FUZZ)/$*
	$(FUZZ)/$* $(FUZZ_OPTIONS)

$(FUZZ)/atheris/ready: tests/fuzz/requirements.txt | $(VENV)/ready
	$(VENV)/bin/python -m pip install --quiet --upgrade --target $(@D) --requirement $<
	touch $@

fuzz-key_file: $(FUZZ)/corpus/key_file $(FUZZ)/atheris/ready all
	$(FUZZ_PYTHON) tests/fuzz/key_file.py $(FUZZ_OPTIONS)
