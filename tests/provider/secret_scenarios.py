"""Key exchange, SM2 encryption, and what is built on SM3."""

import ctypes as c

from provider import evp, samples
from provider.evp import Big, call, configured, pointer, reference
from provider.registry import scenario
from provider.samples import built, decoded, known, noise
from provider.sides import SM3

AGREE = {"X25519": {"x25519"}, "P-256": {"p256_ecdh"}}
ORIGINS = {"built": built, "decoded": decoded}


@scenario(samples.KINDS, ORIGINS, ORIGINS, calls=lambda kind, *_: AGREE.get(kind))
def deriving(kind, own, peer):
    return configured.derive(ORIGINS[own](kind), ORIGINS[peer](kind, 2))


@scenario(["X25519", "P-256", "P-384"], calls=AGREE.get)
def deriving_into_any_room(kind):
    return [configured.derive(built(kind), built(kind, 2), room=n) for n in (1, 31, 32, 33, 100)]


@scenario(["X25519", "P-256", "P-384"], [0, 1])
def deriving_with_the_wrong_keys(kind, check):
    others = [built(other) for other in samples.KINDS if other != kind]
    others.append(samples.other_generator(configured))
    return [
        [configured.derive(built(kind), other, check=check) for other in others],
        configured.derive(built(kind, leave=["priv"]), built(kind, 2), check=check),
        evp.output("EVP_PKEY_derive", configured.start("derive", built(kind))),
    ]


@scenario([0, 1], calls={"x25519"})
def deriving_from_bad_points(check):
    points = [bytes(32), b"\1" + bytes(31), b"\xff" * 32, b"\xec" + b"\xff" * 30 + b"\x7f"]
    pairs = [("X25519", point) for point in points] + [("P-256", b"\0")]
    return [
        configured.derive(built(kind), built(kind, leave=["priv"], pub=point), check=check)
        for kind, point in pairs
    ]


SETTINGS = {
    "kdf": {"kdf-type": "X963KDF", "kdf-digest": "SHA256", "kdf-outlen": Big(50), "kdf-ukm": b"u"},
    "cofactor": {"ecdh-cofactor-mode": 1},
    "bad": {"kdf-type": "none"},
}


@scenario(["P-256", "secp112r2"], SETTINGS)
def deriving_with_settings(kind, setting):
    """They are given at the start, and then after the peer to a context that is copied."""
    at_once = configured.derive(built(kind), built(kind, 2), SETTINGS[setting])
    context = configured.start("derive", built(kind))
    call("EVP_PKEY_derive_set_peer", context, built(kind, 2))
    result = call("EVP_PKEY_CTX_set_params", context, evp.params(SETTINGS[setting]))
    copy = pointer("EVP_PKEY_CTX_dup", context)
    call("EVP_PKEY_CTX_free", context)
    return at_once, result, evp.output("EVP_PKEY_derive", copy)


@scenario(["X25519", "P-256"], calls=AGREE.get)
def deriving_on_a_copy_with_a_new_peer(kind):
    context = configured.start("derive", built(kind))
    call("EVP_PKEY_derive_set_peer", context, built(kind, 2))
    copy = pointer("EVP_PKEY_CTX_dup", context)
    call("EVP_PKEY_derive_set_peer", context, built(kind, 3))
    lists = [pointer(f"EVP_PKEY_CTX_{name}_params", copy) for name in ("gettable", "settable")]
    secrets = [evp.output("EVP_PKEY_derive", each) for each in (context, copy)]
    return (
        secrets,
        [*map(evp.names, lists)],
        evp.ask("EVP_PKEY_CTX_get_params", copy, "kdf-type", 4),
    )


@scenario(["X25519", "P-256"])
def encapsulating(kind):
    """DHKEM came with OpenSSL 3.2. The default provider runs it on a copy of the key."""
    values = {"operation": "DHKEM", "ikme": noise(32)}
    context = configured.on(built(kind))
    if call("EVP_PKEY_encapsulate_init", context, evp.params(values)) != 1:
        return None
    sent, shared = c.create_string_buffer(65), c.create_string_buffer(32)
    lengths = c.c_size_t(65), c.c_size_t(32)
    call("EVP_PKEY_encapsulate", context, sent, c.byref(lengths[0]), shared, c.byref(lengths[1]))
    return sent.raw, shared.raw


ENCRYPTION = {"sm2_encrypt", "sm2_decrypt"}


@scenario(ORIGINS, ["none", "SM3", "SHA256"], calls=lambda _, d: d != "SHA256" and ENCRYPTION)
def encrypting(origin, digest):
    key, model = ORIGINS[origin]("SM2"), known("SM2")
    values, outcomes = None if digest == "none" else {"digest": digest}, []
    for message in map(noise, (1, 19, 32, 127, 128, 256, 70000)):
        ours = configured.apply("encrypt", key, message, values)
        theirs = reference.apply("encrypt", model, message, values)
        assert reference.apply("decrypt", model, ours, values) == message
        assert configured.apply("decrypt", key, theirs, values) == message
        size = c.c_size_t()
        context = pointer("EVP_PKEY_CTX_dup", configured.start("encrypt", key, values))
        call("EVP_PKEY_encrypt", context, None, c.byref(size), message, len(message))
        outcomes.append([size.value, evp.ask("EVP_PKEY_CTX_get_params", context, "digest", 4)])
    return outcomes


@scenario(calls={"sm2_encrypt"})
def encrypting_nothing():
    return configured.apply("encrypt", built("SM2"), b"")


@scenario(calls={"sm2_decrypt"})
def decrypting_bad_ciphertexts():
    good = reference.apply("encrypt", known("SM2"), b"hello")
    flipped = [good[:i] + bytes([good[i] ^ 1]) + good[i + 1 :] for i in (0, 10, 90, len(good) - 1)]
    cases = [b"", good[:-1], noise(110), *flipped]
    results = [configured.apply("decrypt", built("SM2"), case, room=200) for case in cases]
    results += [configured.apply("decrypt", built("SM2"), good, room=n) for n in (4, 5)]
    return results, configured.apply("decrypt", built("SM2", 2), good)


@scenario(calls={"sm2_decrypt", SM3})
def decrypting_lax_der():
    good = reference.apply("encrypt", known("SM2"), b"hello")
    cases = [good + b"\0", b"\x30\x81" + good[1:], b"\x30\x80" + good[2:] + b"\0\0"]
    return [configured.apply("decrypt", built("SM2"), case) for case in cases]


@scenario(calls={SM3})
def hashing():
    method, digests = pointer("EVP_MD_fetch", None, "SM3", None), []
    context, copy = pointer("EVP_MD_CTX_new"), pointer("EVP_MD_CTX_new")
    for length in (0, 1, 55, 56, 63, 64, 65, 1000):
        call("EVP_DigestInit_ex", context, method, None)
        call("EVP_DigestUpdate", context, noise(length), length)
        call("EVP_MD_CTX_copy_ex", copy, context)
        call("EVP_DigestUpdate", copy, "more", 4)
        for each in (context, copy):
            digest = c.create_string_buffer(32)
            digests.append([call("EVP_DigestFinal_ex", each, digest, None), digest.raw])
    facts = [call(f"EVP_MD_get_{name}", method) for name in ("size", "block_size", "type", "flags")]
    return digests, facts, evp.names(pointer("EVP_MD_gettable_params", method))


@scenario(["HKDF", "PBKDF2", "X963KDF", "TLS1-PRF", "SSKDF"], calls={SM3})
def deriving_over_sm3(name):
    values = {"digest": "SM3", "salt": noise(16), "iter": Big(50), "seed": b"seed"}
    values[{"PBKDF2": "pass", "TLS1-PRF": "secret"}.get(name, "key")] = noise(100)
    context = pointer("EVP_KDF_CTX_new", pointer("EVP_KDF_fetch", None, name, None))
    key = c.create_string_buffer(80)
    assert call("EVP_KDF_derive", context, key, len(key), evp.params(values)) == 1
    return key.raw


@scenario(calls={"sm2_encrypt"})
def encrypting_without_room_or_a_key():
    """The default provider of OpenSSL 3.0 checks for neither, so it is not asked."""
    if call("OSSL_PROVIDER_available", None, "provec"):
        ciphertext = reference.apply("encrypt", known("SM2"), b"hello")
        assert configured.apply("encrypt", built("SM2"), b"hello", room=100) == 0
        assert configured.apply("encrypt", built("SM2", leave=["pub"]), b"hello") == 0
        assert configured.apply("decrypt", built("SM2", leave=["priv"]), ciphertext) == 0
        texts = [line.split(":")[4] for line in evp.errors() if ":provec:" in line]
        missing = "the key that this operation needs is missing"
        assert texts == ["the output buffer is too small", missing, missing]
