# Runs the SAW proofs. docs/proofs.md describes the settings.

.PHONY: prove proof-tools

PROVE = $(PYTHON) proofs/prove.py --build $(BUILD) $(if $(SAW),--saw '$(SAW)') \
  $(if $(SAW_SHA256),--saw-sha256 $(SAW_SHA256)) $(if $(CLANG),--clang '$(CLANG)')

prove: ## Run the SAW proofs whose inputs changed (SAW=, ONLY=, JOBS=)
	@$(PROVE) $(if $(JOBS),--jobs $(JOBS)) $(if $(PROVE_GIB),--gib $(PROVE_GIB)) \
	  $(if $(PROVE_MINUTES),--minutes $(PROVE_MINUTES)) $(ONLY)

proof-tools: ## Find or download SAW, and print the version of each proof tool
	@$(PROVE) --tools
