# Checks of the Rust crate. A project that depends on it needs none of this.

# Cargo would take make's jobs for its own, and cannot reach them.
CARGO = cd bindings/rust && MAKEFLAGS= CARGO_TARGET_DIR=$(abspath $(BUILD))/$@ cargo

.PHONY: test-rust lint-rust

test-rust: ## Test the Rust crate on the known answers, and against other crates
	$(CARGO) test --quiet

# The C is built too, but nothing runs it.
lint-rust: export CFLAGS = -O0
lint-rust: ## Check the Rust crate with rustfmt, clippy and rustdoc
	$(CARGO) fmt --check
	$(CARGO) clippy --quiet --all-targets -- --deny warnings
	$(CARGO) clippy --quiet --no-default-features -- --deny warnings
	$(CARGO) rustdoc --quiet -- --deny warnings
