# Reruns the proofs in an image. docs/testing.md describes the settings.

DOCKER ?= docker
DOCKER_IMAGE ?= provec-prove
# Under this name .dockerignore lets SAW_ARCHIVE into the image, whatever BUILD is.
DOCKER_SAW := build/docker-saw.tar.gz
DOCKER_LIMITS = $(foreach name,JOBS PROVE_GIB PROVE_MINUTES,$(if $($(name)),--env '$(name)=$($(name))'))

.PHONY: docker-prove docker-image docker-run

docker-prove: docker-image ## Rerun every proof in a pinned image, with the network off (DOCKER=, SAW_ARCHIVE=, JOBS=)
	@$(MAKE) --no-print-directory docker-run

docker-image: ## Just build that image (DOCKER_BASE=, SAW_ARCHIVE=, SAW_SHA256=)
	$(if $(SAW),$(error SAW= cannot reach the image: give its release as SAW_ARCHIVE=))
	$(if $(shell command -v $(firstword $(DOCKER))),,$(error $(DOCKER) was not found: set DOCKER= to docker, podman or buildah))
	@rm -f $(DOCKER_SAW)
ifneq ($(SAW_ARCHIVE),)
	$(if $(shell test -f '$(SAW_ARCHIVE)' && echo yes),,$(error SAW_ARCHIVE=$(SAW_ARCHIVE) is not a file))
	@mkdir -p $(dir $(DOCKER_SAW))
	@cp -- '$(SAW_ARCHIVE)' $(DOCKER_SAW)
endif
	$(DOCKER) build --platform linux/amd64 --file docker/Dockerfile --tag $(DOCKER_IMAGE) \
	    $(if $(DOCKER_BASE),--build-arg 'BASE=$(DOCKER_BASE)') \
	    $(if $(SAW_ARCHIVE),--build-arg SAW_ARCHIVE=$(DOCKER_SAW)) \
	    $(if $(SAW_SHA256),--build-arg 'SAW_SHA256=$(SAW_SHA256)') $(DOCKER_BUILD_FLAGS) .
	@rm -f $(DOCKER_SAW)

docker-run: ## Just run that image, and copy its results to build/docker (JOBS=, ONLY=)
	@docker/run '$(DOCKER)' $(DOCKER_IMAGE) $(BUILD)/docker '$(ONLY)' $(DOCKER_LIMITS) $(DOCKER_RUN_FLAGS)
