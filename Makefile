# Builds the library. Each other folder brings its own targets in a .mk file; `make help` lists all.

BUILD ?= build$(if $(WIDE),/$(WIDE))$(if $(AMALGAMATED),/amalgamated)
PYTHON ?= python3
VERSION := $(shell sed -n 's/^.define PROVEC_VERSION "\(.*\)"/\1/p' impl/provec.h)
SONAME := libprovec.so.0

MACHINE := $(shell $(CC) -dumpmachine)
X86 := $(filter x86_64% amd64%,$(MACHINE))
APPLE := $(findstring -apple-,$(MACHINE))$(findstring -macos,$(MACHINE))
COMPILER := $(shell $(CC) --version | head -n 1)
GCC := $(if $(findstring clang,$(COMPILER)),,yes)

include impl/flags.mk
CONDITIONS := $(if $(APPLE),,elf) $(if $(GCC),gcc) $(if $(X86),x86)
flags_of = $(strip $(flags/$(1)) $(foreach condition,$(CONDITIONS),$(flags/$(1)/$(condition))))

TIERS := portable $(if $(X86),avx2)
TIER_FLAGS_portable := $(call flags_of,portable)
TIER_FLAGS_avx2 := $(call flags_of,avx2)

# WIDE=generic builds the avx512 and ifma tiers without their instructions, so that any CPU can
# test their logic.
WIDE_TIERS := avx512 ifma
ifeq ($(WIDE),generic)
WIDE_FLAGS := -DPV_GENERIC_WIDE
else ifneq ($(WIDE),)
$(error WIDE must be generic or unset)
else
TIER_FLAGS_avx512 := $(call flags_of,avx512)
TIER_FLAGS_ifma := $(call flags_of,ifma)
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wvla
# CFLAGS come after these, so a level named there wins.
LIB_FLAGS := -Iimpl $(WARNINGS) $(call flags_of,all) $(WIDE_FLAGS)
KERNEL_FLAGS := $(call flags_of,kernels)
OWN_FLAGS = $(call flags_of,$(basename $(@F)))

TIER_SOURCES := $(wildcard impl/*/*.tier.c)
PLAIN_SOURCES := $(filter-out $(TIER_SOURCES),$(wildcard impl/*/*.c))
OBJECTS := $(PLAIN_SOURCES:%.c=$(BUILD)/%.o) \
           $(foreach tier,$(TIERS),$(TIER_SOURCES:%.tier.c=$(BUILD)/%.$(tier).o))
# AMALGAMATED=yes makes the libraries from the amalgamation, so that the tests can run on that.
ifdef AMALGAMATED
OBJECTS := $(BUILD)/amalgamation/provec.o
endif

.PHONY: all clean help changed
.DELETE_ON_ERROR:

all: $(BUILD)/libprovec.a $(BUILD)/libprovec.so ## Build the static and the shared library

# This file holds the settings of the last build, and is written anew when they change.
SETTINGS := $(strip $(CC) $(COMPILER) $(AR) $(LIB_FLAGS) $(KERNEL_FLAGS) $(TIER_FLAGS_ifma) \
                    CPPFLAGS=$(CPPFLAGS) CFLAGS=$(CFLAGS) LDFLAGS=$(LDFLAGS) $(AMALGAMATED))
ifneq ($(SETTINGS),$(shell cat $(BUILD)/settings 2>/dev/null))
$(BUILD)/settings: changed
endif
$(BUILD)/settings: impl/flags.mk
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(SETTINGS))' >$@

$(BUILD)/impl/%.o: impl/%.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

define tier_rule
$(BUILD)/impl/%.$(1).o: impl/%.tier.c $(BUILD)/settings
	@mkdir -p $$(@D)
	$$(CC) $$(LIB_FLAGS) $$(KERNEL_FLAGS) $$(TIER_FLAGS_$(1)) $$(OWN_FLAGS) $$(CPPFLAGS) $$(CFLAGS) \
	    -MMD -MP -c $$< -o $$@
endef
$(foreach tier,$(TIERS),$(eval $(call tier_rule,$(tier))))

$(foreach tier,$(WIDE_TIERS),$(eval \
  $(BUILD)/impl/%.$(tier).o: override LIB_FLAGS += $(KERNEL_FLAGS) $(TIER_FLAGS_$(tier))))

$(BUILD)/libprovec.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/libprovec.so: $(OBJECTS)
	$(CC) -shared -O2 -Wl,-soname,$(SONAME),-z,now $(CFLAGS) $(LDFLAGS) $^ -o $@
	ln -sf libprovec.so $(BUILD)/$(SONAME)

clean: ## Remove everything that was built or downloaded
	rm -rf $(BUILD)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort | expand -t 16

include $(filter-out impl/%,$(wildcard */*.mk bindings/*/*.mk tests/*/*.mk))
-include $(OBJECTS:.o=.d)
