# Installs the C library with its pkg-config and CMake files, and runs the example programs.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
INSTALL ?= install

SHARED_FILE := libprovec.so.$(VERSION)
STAGED_LIBDIR = $(DESTDIR)$(LIBDIR)
STAGED_INCLUDEDIR = $(DESTDIR)$(INCLUDEDIR)
# Each is made from the file of its name in bindings/c, and goes under LIBDIR.
CONFIG_FILES := pkgconfig/provec.pc cmake/provec/provec-config.cmake \
                cmake/provec/provec-config-version.cmake

sed_literal = $(subst |,\|,$(subst &,\&,$(1)))
# The pkg-config file states its directories through its prefix, so that it can be relocated.
FILL_IN = sed -e 's|@PREFIX@|$(call sed_literal,$(PREFIX))|' \
              -e 's|@LIBDIR@|$(call sed_literal,$(LIBDIR))|' \
              -e 's|@INCLUDEDIR@|$(call sed_literal,$(INCLUDEDIR))|' \
              -e 's|@PC_LIBDIR@|$(call under_prefix,$(LIBDIR))|' \
              -e 's|@PC_INCLUDEDIR@|$(call under_prefix,$(INCLUDEDIR))|' \
              -e 's|@VERSION@|$(VERSION)|g' -e 's|@SONAME@|$(SONAME)|'
under_prefix = $(call sed_literal,$(subst ^,,$(subst ^$(PREFIX)/,$${prefix}/,^$(1))))

.PHONY: install uninstall examples

install: all ## Install the libraries, header, pkg-config and CMake files (PREFIX=, DESTDIR=)
	$(foreach name,LIBDIR INCLUDEDIR,$(if $(filter /%,$(firstword $($(name)))),,\
	    $(error PREFIX, LIBDIR and INCLUDEDIR must be absolute, but $(name) is $($(name)))))
	umask 022 && mkdir -p "$(STAGED_INCLUDEDIR)" "$(STAGED_LIBDIR)/pkgconfig" \
	    "$(STAGED_LIBDIR)/cmake/provec"
	$(INSTALL) -m 644 impl/provec.h "$(STAGED_INCLUDEDIR)"
	$(INSTALL) -m 644 $(BUILD)/libprovec.a "$(STAGED_LIBDIR)"
	$(INSTALL) -m 755 $(BUILD)/libprovec.so "$(STAGED_LIBDIR)/$(SHARED_FILE)"
	ln -sf $(SHARED_FILE) "$(STAGED_LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(STAGED_LIBDIR)/libprovec.so"
	@for file in $(CONFIG_FILES); do \
	    echo "writing $(STAGED_LIBDIR)/$$file" && \
	    $(FILL_IN) "bindings/c/$${file##*/}.in" > "$(STAGED_LIBDIR)/$$file" && \
	    chmod 644 "$(STAGED_LIBDIR)/$$file" || exit; \
	done

uninstall: ## Remove what install put there (same PREFIX= and DESTDIR=)
	rm -f "$(STAGED_INCLUDEDIR)/provec.h"
	for file in libprovec.a libprovec.so $(SONAME) $(SHARED_FILE) $(CONFIG_FILES); do \
	    rm -f "$(STAGED_LIBDIR)/$$file" || exit; \
	done
	if [ -d "$(STAGED_LIBDIR)/cmake/provec" ]; then rmdir "$(STAGED_LIBDIR)/cmake/provec"; fi

EXAMPLES := $(patsubst docs/%.c,$(BUILD)/%,$(wildcard docs/examples/*.c))

$(BUILD)/examples/%: docs/examples/%.c $(wildcard docs/examples/*.h) $(BUILD)/libprovec.a
	@mkdir -p $(@D)
	$(CC) -std=c11 -Iimpl $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $< $(BUILD)/libprovec.a -o $@

examples: $(EXAMPLES) ## Build and run the programs in docs/examples
	$(if $^,,$(error docs/examples holds no program))
	@for program in $^; do echo "== $$program" && $$program || exit; done
