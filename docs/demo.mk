.PHONY: demo
demo: all $(BUILD)/demo ## Build the library and run each curve; needs only a C compiler
	@$(BUILD)/demo

$(BUILD)/demo: docs/examples/demo.c $(BUILD)/libprovec.a
	$(CC) -std=c11 -Iimpl $(WARNINGS) $(CFLAGS) $(LDFLAGS) $^ -o $@
