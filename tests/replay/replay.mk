.PHONY: vectors
vectors: all $(VENV)/ready ## Replay files or folders of test vectors on every tier (FILES=)
	@PYTHONPATH=tests $(TEST_PYTHON) -m replay.run $(FILES)
