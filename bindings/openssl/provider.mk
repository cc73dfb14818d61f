# The OpenSSL 3 provider, which holds its own copy of the library: see docs/openssl.md.

OPENSSL_CFLAGS ?= $(shell pkg-config --cflags libcrypto)
OPENSSL_LIBS ?= $(shell pkg-config --libs libcrypto)
MODULESDIR ?= $(shell pkg-config --variable=modulesdir libcrypto)

PROVIDER_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard bindings/openssl/*.c))
# Only OSSL_provider_init is exported, so a program that has another provec keeps the two apart.
PROVIDER_LINK = $(CC) -shared -Wl,-z,now,--exclude-libs,ALL $(CFLAGS) $(LDFLAGS) \
                $(filter %.c %.o %.a,$^) $(OPENSSL_LIBS) -o $@

.PHONY: provider install-provider uninstall-provider

provider: $(BUILD)/provec.so ## Build the OpenSSL 3 provider, build/provec.so

$(BUILD)/bindings/openssl/%.o: bindings/openssl/%.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) $(OPENSSL_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/provec.so: $(PROVIDER_OBJECTS) $(BUILD)/libprovec.a
	$(PROVIDER_LINK)

check_modulesdir = $(if $(filter /%,$(firstword $(MODULESDIR))),,\
    $(error MODULESDIR must be the absolute path that `openssl version -m` prints, but is "$(MODULESDIR)"))

install-provider: provider ## Put the provider among OpenSSL's modules (MODULESDIR=, DESTDIR=)
	$(check_modulesdir)
	umask 022 && mkdir -p "$(DESTDIR)$(MODULESDIR)"
	$(INSTALL) -m 755 $(BUILD)/provec.so "$(DESTDIR)$(MODULESDIR)"

uninstall-provider: ## Remove the provider (same MODULESDIR= and DESTDIR=)
	$(check_modulesdir)
	rm -f "$(DESTDIR)$(MODULESDIR)/provec.so"

ifneq ($(WITH_PROVIDER),)
install: install-provider
uninstall: uninstall-provider
endif

-include $(PROVIDER_OBJECTS:.o=.d)
