# The benchmark. Each contender is a shared object in $(BENCH), which run.py asks for by name, so
# that a peer that cannot be had is reported and stops nothing. A peer is fetched once: to change
# its version, also remove its folder from $(PEERS).

BENCH := $(BUILD)/bench
PEERS := $(abspath $(BUILD))/peers
BENCH_CC = mkdir -p $(@D) && $(CC) $(LIB_FLAGS) -Itests/bench $(CFLAGS) -MMD -MP -shared $< -o $@

.PHONY: bench bench-report bench-scaling
bench: all $(VENV)/ready ## Time provec and its peers, and write build/bench.json (BENCH_FLAGS=-h)
	PYTHONPATH=tests $(TEST_PYTHON) -m bench.run $(BENCH_FLAGS)

bench-report: all $(VENV)/ready ## The same, and rewrite the table and chart of docs/performance.md
	CC='$(CC)' PYTHONPATH=tests $(TEST_PYTHON) -m bench.run --report $(BENCH_FLAGS)

bench-scaling: $(BENCH)/scaling ## Time short batches against single calls, and 64 items against 64,000
	$<

$(BENCH)/scaling: tests/bench/scaling.c $(BUILD)/libprovec.a
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

$(BENCH)/timer.so: tests/bench/timer.c
	$(BENCH_CC)

$(BENCH)/provec.so: tests/bench/provec.c $(BUILD)/libprovec.so
	$(BENCH_CC) -L$(BUILD) -lprovec -Wl,-rpath,$(abspath $(BUILD))

$(BENCH)/claims/%.so: tests/bench/claims/%.c $(BUILD)/libprovec.a
	$(BENCH_CC) $(KERNEL_FLAGS) $(TIER_FLAGS_avx2) $(BUILD)/libprovec.a -Wl,-Bsymbolic

$(BENCH)/openssl.so: tests/bench/peers/openssl.c $(BUILD)/libprovec.a
	$(BENCH_CC) $(BUILD)/libprovec.a -lcrypto

$(BENCH)/libgcrypt.so: tests/bench/peers/libgcrypt.c
	$(BENCH_CC) -lgcrypt

AWS_LC_OUT = $$(echo $(PEERS)/aws-lc/target/release/build/aws-lc-sys-*/out)
AWS_LC_SOURCE = $(PEERS)/aws-lc/vendor/aws-lc-sys
AWS_LC_HEADERS = -isystem $(AWS_LC_SOURCE)/generated-include -isystem $(AWS_LC_SOURCE)/aws-lc/include
S2N_BIGNUM = $(AWS_LC_SOURCE)/aws-lc/third_party/s2n-bignum/s2n-bignum-imported
S2N_BIGNUM_USED = sm2_montjscalarmul sm2_montjadd \
    $(patsubst %,bignum_%_sm2,tomont demont montmul montsqr montinv)

$(PEERS)/aws-lc/fetched:
	rm -rf $(@D) && mkdir -p $(PEERS) && cp -R tests/bench/peers/aws-lc $(@D)
	cd $(@D) && cargo vendor --quiet --respect-source-config
	touch $@

$(PEERS)/aws-lc/built: $(PEERS)/aws-lc/fetched
	cd $(@D) && MAKEFLAGS= nice cargo build --release
	touch $@

$(BENCH)/aws-lc.so: tests/bench/peers/aws-lc.c $(PEERS)/aws-lc/built
	$(BENCH_CC) $(AWS_LC_HEADERS) $(AWS_LC_OUT)/libaws_lc_*_crypto.a -Wl,-Bsymbolic

$(BENCH)/s2n-bignum.so: tests/bench/peers/s2n-bignum.c $(PEERS)/aws-lc/fetched
	$(BENCH_CC) $(AWS_LC_HEADERS) -isystem $(S2N_BIGNUM)/include \
	    $(S2N_BIGNUM_USED:%=$(S2N_BIGNUM)/x86_att/sm2/%.S)

$(BENCH)/gmsm.so: $(wildcard tests/bench/peers/gmsm/*) tests/bench/bench.h
	cd tests/bench/peers/gmsm && CGO_CFLAGS="-O2 -I$(abspath tests/bench)" \
	    nice go build -buildvcs=false -buildmode=c-shared -o $(abspath $@)

$(PEERS)/libsodium/fetched:
	micromamba create --yes --prefix $(@D) --channel conda-forge libsodium=1.0.22
	touch $@

$(BENCH)/libsodium.so: tests/bench/peers/libsodium.c $(PEERS)/libsodium/fetched
	$(BENCH_CC) -isystem $(PEERS)/libsodium/include $(PEERS)/libsodium/lib/libsodium.so \
	    -Wl,-rpath,$(PEERS)/libsodium/lib

$(PEERS)/lib25519/fetched:
	tests/bench/peers/unpack-from-trixie $(@D) \
	    lib25519-1 lib25519-dev librandombytes1 librandombytes-dev
	touch $@

LIB25519 = $(PEERS)/lib25519/usr/lib/$(shell $(CC) -print-multiarch)
$(BENCH)/lib25519.so: tests/bench/peers/lib25519.c $(PEERS)/lib25519/fetched
	$(BENCH_CC) -isystem $(PEERS)/lib25519/usr/include -L$(LIB25519) -l25519 \
	    -Wl,--disable-new-dtags,-rpath,$(LIB25519)

$(PEERS)/crypto_mb/fetched: | $(VENV)/ready
	$(VENV)/bin/python -m pip install --no-deps --ignore-installed --prefix $(@D) \
	    ipp-crypto-static==2026.2.0 ipp-crypto-include==2026.2.0
	touch $@

$(BENCH)/crypto_mb.so: tests/bench/peers/crypto_mb.c $(PEERS)/crypto_mb/fetched $(BUILD)/libprovec.a
	$(BENCH_CC) -isystem $(PEERS)/crypto_mb/include/aggregator \
	    $(PEERS)/crypto_mb/lib/libcrypto_mb.a $(BUILD)/libprovec.a -lcrypto

-include $(wildcard $(BENCH)/*.d $(BENCH)/claims/*.d)
