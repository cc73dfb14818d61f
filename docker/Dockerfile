# The tools for `make prove`, and a copy of the tree. See "Docker" in docs/testing.md.
FROM debian:bookworm-20250520-slim

# Debian's archive keeps only the latest revision of a package, so these pin the upstream version.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      'ca-certificates=20*' 'clang-19=1:19.1.7-*' 'libc6-dev=2.36-*' \
      'libgmp10=2:6.2.1*' 'libreadline8=8.2-*' 'libtinfo6=6.4-*' 'llvm-19=1:19.1.7-*' \
      'make=4.3-*' 'python3=3.11.2-*' \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 1000 prover \
 && install --directory --owner prover /provec

ENV CC=clang-19 LANG=C.UTF-8
USER 1000
WORKDIR /provec
COPY --chown=prover . .

ARG SAW_SHA256=
RUN make proof-tools SAW_SHA256="$SAW_SHA256"

CMD ["make", "prove", "spec-check"]
