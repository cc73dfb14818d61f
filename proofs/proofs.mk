# Runs the SAW proofs. docs/proofs.md describes the settings.

.PHONY: prove

prove: ## Run the SAW proofs whose inputs changed (SAW=, ONLY=, JOBS=)
	$(PYTHON) proofs/prove.py --build $(BUILD) $(if $(SAW),--saw '$(SAW)') \
	  $(if $(SAW_SHA256),--saw-sha256 $(SAW_SHA256)) $(if $(CLANG),--clang '$(CLANG)') \
	  $(if $(JOBS),--jobs $(JOBS)) $(if $(PROVE_GIB),--gib $(PROVE_GIB)) \
	  $(if $(PROVE_MINUTES),--minutes $(PROVE_MINUTES)) $(ONLY)
