# Runs the checks in the docstrings of the spec.

CRYPTOL ?= $(if $(shell command -v cryptol),cryptol,$(BUILD)/saw/bin/cryptol)
MODULES ?= $(subst /,::,$(patsubst spec/%.cry,%,$(sort $(wildcard spec/*.cry spec/*/*.cry))))

.PHONY: spec-check
spec-check: ## Run every property and known answer in the spec's docstrings (MODULES=, CRYPTOL=)
	@spec/check-docstrings '$(CRYPTOL)' $(MODULES)
