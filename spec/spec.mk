# The spec as documentation: opening it in Cryptol, and running its examples.

# As for SAW, an archive or a hash outranks PATH.
ifneq ($(SAW_ARCHIVE)$(SAW_SHA256),)
CRYPTOL ?= $(BUILD)/saw/bin/cryptol
spec spec-check: proof-tools
endif
CRYPTOL ?= $(if $(shell command -v cryptol),cryptol,$(BUILD)/saw/bin/cryptol)
# These three folders are roots of their own, and so no part of a module's name.
SPEC_FILES := $(patsubst spec/%.cry,%,$(wildcard spec/*.cry spec/*/*.cry spec/*/*/*.cry))
ALL_MODULES := $(sort $(subst /,::,$(patsubst standards/%,%,$(patsubst algorithms/%,%,$(SPEC_FILES:checks/%=%)))))
MODULES ?= $(ALL_MODULES) guide

.PHONY: spec spec-check $(BUILD)/Spec.cry

# Imports each module under its whole name, and under the last part of it.
$(BUILD)/Spec.cry:
	@mkdir -p $(@D)
	@echo 'module Spec where' >$@
	@for module in $(ALL_MODULES); do \
	  printf "import $$module as %s\n" $$module $${module##*::} | uniq; done >>$@

spec: $(BUILD)/Spec.cry ## Open Cryptol with the whole spec loaded (CRYPTOL=)
	@spec/run-cryptol '$(CRYPTOL)' $<

spec-check: $(BUILD)/Spec.cry ## Run the spec's docstrings and the guide's examples (MODULES=, CRYPTOL=)
	@spec/check-docstrings '$(CRYPTOL)' $(filter-out guide,$(MODULES))
	@$(if $(filter guide,$(MODULES)),spec/check-guide '$(CRYPTOL)' $< docs/guide.md)
