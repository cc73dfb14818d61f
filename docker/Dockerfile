# The tools for `make prove`, and a copy of the tree. See "Docker" in docs/testing.md.
FROM debian:bookworm-20250520-slim

# Debian's archive keeps only the latest revision of a package, so these pin the upstream version.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      'ca-certificates=20*' 'clang-19=1:19.1.7-*' 'curl=7.88.1-*' 'libc6-dev=2.36-*' \
      'libgmp10=2:6.2.1*' 'libreadline8=8.2-*' 'libtinfo6=6.4-*' 'llvm-19=1:19.1.7-*' \
      'make=4.3-*' 'python3=3.11.2-*' \
 && rm -rf /var/lib/apt/lists/*

ARG SAW_URL=https://github.com/GaloisInc/saw-script/releases/download/v1.5.1/saw-1.5.1-ubuntu-22.04-X64-with-solvers.tar.gz
ARG SAW_SHA256=
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
RUN curl --fail --location --output /tmp/saw.tar.gz "$SAW_URL" \
 && sha256sum /tmp/saw.tar.gz \
 && if [ -n "$SAW_SHA256" ]; then echo "$SAW_SHA256  /tmp/saw.tar.gz" | sha256sum --check; fi \
 && mkdir /opt/saw \
 && tar --extract --file /tmp/saw.tar.gz --directory /opt/saw --strip-components 1 \
 && rm /tmp/saw.tar.gz \
 && useradd --create-home --uid 1000 prover \
 && install --directory --owner prover /provec

ENV PATH=/opt/saw/bin:$PATH CC=clang-19 LANG=C.UTF-8
USER 1000
WORKDIR /provec
COPY --chown=prover . .
CMD ["make", "prove", "spec-check"]
