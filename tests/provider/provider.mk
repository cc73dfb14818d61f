# What the tests and the benchmark of the OpenSSL provider need.

# The folder of a second OpenSSL to test and time: 3.5 or a later 3.x, with its bin/ and lib/.
SECOND_OPENSSL ?=
export SECOND_OPENSSL

# The provider's own objects, with a log of their calls into the library: see trace.c.
$(BUILD)/traced/provec.so: tests/provider/trace.c $(PROVIDER_OBJECTS) $(BUILD)/libprovec.a
	@mkdir -p $(@D)
	$(PROVIDER_LINK) $(LIB_FLAGS) -D_GNU_SOURCE \
	    $$(sed -n 's/^TRACE(\([a-z0-9_]*\),.*/-Wl,--wrap=provec_\1/p' $<)

$(BUILD)/provider/%: tests/provider/%.c $(wildcard tests/provider/*.h) $(BUILD)/settings
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) -D_GNU_SOURCE $(OPENSSL_CFLAGS) $(CFLAGS) $(LDFLAGS) $< \
	    -pthread -lssl $(OPENSSL_LIBS) -o $@

.PHONY: bench-provider
bench-provider: provider ## Time OpenSSL with and without the provider (BENCH_FLAGS=-h)
	PYTHONPATH=tests PROVEC_BUILD=$(abspath $(BUILD)) $(PYTHON) -m provider.bench $(BENCH_FLAGS)
