DOCKER ?= docker

.PHONY: docker-prove
docker-prove: ## Rerun every proof in a pinned image, with the network off (SAW_SHA256=)
	$(DOCKER) build --platform linux/amd64 --file docker/Dockerfile --tag provec-prove \
	    --build-arg SAW_SHA256=$(SAW_SHA256) .
	$(DOCKER) run --platform linux/amd64 --rm --network none provec-prove
