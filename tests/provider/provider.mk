# What the tests and the benchmark of the OpenSSL provider need.

# The folder of a second OpenSSL 3, with bin/openssl and lib/libcrypto.so.3, to test and time too.
SECOND_OPENSSL ?=
export SECOND_OPENSSL

# The provider's own objects, with a log of their calls into the library: see trace.c.
$(BUILD)/traced/provec.so: tests/provider/trace.c $(PROVIDER_OBJECTS) $(BUILD)/libprovec.a
	@mkdir -p $(@D)
	$(PROVIDER_LINK) $(LIB_FLAGS) \
	    $$(sed -n 's/^TRACE(\([a-z0-9_]*\),.*/-Wl,--wrap=provec_\1/p' $<)

$(BUILD)/provider/%: tests/provider/%.c $(wildcard tests/provider/*.h) $(BUILD)/settings
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) $(OPENSSL_CFLAGS) $(CFLAGS) $(LDFLAGS) $< -pthread -lssl $(OPENSSL_LIBS) -o $@

.PHONY: bench-provider
bench-provider: provider ## Time OpenSSL with and without the provider (BENCH_FLAGS=-h)
	PYTHONPATH=tests PROVEC_BUILD=$(abspath $(BUILD)) $(PYTHON) -m provider.bench $(BENCH_FLAGS)
