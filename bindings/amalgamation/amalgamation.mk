# The library as one source file and its header.

AMALGAMATION := $(BUILD)/amalgamation

.PHONY: amalgamation
amalgamation: $(AMALGAMATION)/provec.c $(AMALGAMATION)/provec.h ## Write the library as build/amalgamation/provec.{c,h}

$(AMALGAMATION)/provec.c: $(wildcard bindings/amalgamation/*.py bindings/amalgamation/*.h) \
                          impl/flags.mk impl/provec.h $(wildcard impl/*/ impl/*/*.[ch])
	@mkdir -p $(@D)
	$(PYTHON) bindings/amalgamation/amalgamate.py $(CC) >$@

$(AMALGAMATION)/provec.h: impl/provec.h
	@mkdir -p $(@D)
	cp $< $@

# With none of the flags in impl/flags.mk, as a user would compile it.
$(AMALGAMATION)/provec.o: $(AMALGAMATION)/provec.c $(AMALGAMATION)/provec.h $(BUILD)/settings
	$(CC) -O2 -fPIC $(CPPFLAGS) $(CFLAGS) -c $< -o $@
