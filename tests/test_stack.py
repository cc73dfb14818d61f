"""How much stack the public calls use, and that they leave no trace of a secret on it."""

import hashlib
import platform

import pytest

from support.library import UNWRITTEN, Length, Out

STACK_BYTES = 256 * 1024
LIMIT_BYTES = 32 * 1024
PUBLIC = hashlib.sha256(b"public").digest()
# Stand for arguments that the test supplies.
SECRET, POINT, OUT = "secret", "point", "out"
SHA512, DER, INITIATOR = 4, 5, 1

# sm2_sign is left out: it leaves the public key and the digest, which follow from the secret.
CALLS = {
    "x25519": (OUT, SECRET, PUBLIC),
    "x25519_public_key": (OUT, SECRET),
    "x25519_batch": (OUT, OUT, SECRET, PUBLIC * 7, 7),
    "p256_mult": (OUT, OUT, SECRET, POINT, 65),
    "p256_base_mult": (OUT, OUT, SECRET),
    "p256_public_key": (OUT, SECRET),
    "p256_ecdh": (OUT, SECRET, POINT, 65),
    "p256_sign_digest": (OUT, SECRET, PUBLIC, 32),
    "p256_sign_digest_rfc6979": (OUT, SECRET, PUBLIC, 32, SHA512),
    "sm2_mult": (OUT, OUT, SECRET, POINT, 65),
    "sm2_base_mult": (OUT, OUT, SECRET),
    "sm2_sign_digest": (OUT, SECRET, PUBLIC),
    "sm2_encrypt": (OUT, OUT, 256, DER, POINT, 65, SECRET, 100),
    "sm2_exchange_start": (OUT, OUT, INITIATOR, SECRET, b"ID", 2),
    "sm3": (OUT, SECRET, 100),
}

pytestmark = [
    pytest.mark.unsanitized,
    pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc's makecontext"),
]


@pytest.fixture(params=CALLS)
def stack_after(request, provec, shim):
    """A function from a secret to the stack that a call leaves, all else being equal."""
    name, ffi = request.param, provec.ffi
    secret, stack = ffi.new("uint8_t[256]"), ffi.new("uint8_t[]", STACK_BYTES)

    def allocate(argument):
        if argument is POINT:
            argument = getattr(provec, f"{name.split('_')[0]}_base_mult")(Out(65), Length(), PUBLIC)
        if isinstance(argument, bytes):
            return ffi.new("uint8_t[]", argument)
        return {SECRET: secret, OUT: ffi.new("uint8_t[256]")}.get(argument, argument)

    arguments = [ffi.addressof(provec.lib, f"provec_{name}"), *map(allocate, CALLS[name])]

    def run(seed):
        function, *words = (int(ffi.cast("uintptr_t", argument)) for argument in arguments)
        ffi.memmove(secret, hashlib.shake_128(seed).digest(256), 256)
        ffi.memmove(stack, bytes([UNWRITTEN]) * STACK_BYTES, STACK_BYTES)
        assert shim("stack").run_on(stack, STACK_BYTES, function, (words + [0] * 10)[:10]) == 0
        return ffi.buffer(stack)[:]

    run(b"the first call also runs the dynamic linker")
    return run


def test_stack_use_is_under_the_limit(stack_after):
    assert 0 < len(stack_after(b"a").lstrip(bytes([UNWRITTEN]))) <= LIMIT_BYTES


def test_the_stack_does_not_depend_on_the_secret(stack_after):
    pairs = zip(stack_after(b"a"), stack_after(b"b"), strict=True)
    assert [STACK_BYTES - i for i, (a, b) in enumerate(pairs) if a != b] == []
