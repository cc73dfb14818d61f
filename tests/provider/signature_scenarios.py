"""ECDSA and SM2 signatures. Each is random, so the reference context says whether it is right."""

import ctypes as c

from provider import evp, samples
from provider.evp import Big, call, configured, pointer, reference
from provider.registry import scenario
from provider.samples import built, decoded, known, noise
from provider.sides import P256_SIGN, P256_VERIFY, SM2_SIGN, SM2_VERIFY, SM3

SIGN = {"P-256": {P256_SIGN}, "SM2": {SM2_SIGN, SM3}}
VERIFY = {"P-256": {P256_VERIFY}, "SM2": {SM2_VERIFY, SM3}}
BOTH = {kind: SIGN[kind] | VERIFY[kind] for kind in SIGN}
MESSAGE = b"a message"


def judge(kind, signature, message, *settings):
    """The reference's verdict on a signature, or else the failure that came in its place."""
    if not isinstance(signature, bytes):
        return "failed", signature
    return reference.verify(known(kind), signature, message, *settings)


def both_ways(key, model, message, *settings):
    """The verdicts on a signature made here, on one made there, and on that for another message."""
    ours, theirs = (
        configured.sign(key, message, *settings),
        reference.sign(model, message, *settings),
    )
    if not isinstance(ours, bytes) or not isinstance(theirs, bytes):
        return "failed", isinstance(ours, bytes) or ours, isinstance(theirs, bytes) or theirs
    verdicts = [
        reference.verify(model, ours, message, *settings),
        configured.verify(key, theirs, message, *settings),
        configured.verify(key, theirs, message + b"!", *settings),
    ]
    assert verdicts == [1, 1, 0]
    return verdicts


def legacy(kind):
    key, der = pointer("EVP_PKEY_new"), evp.encode(known(kind), structure="type-specific")
    inner = pointer("d2i_ECPrivateKey", None, c.byref(c.c_char_p(der)), len(der))
    assert call("EVP_PKEY_set1_EC_KEY", key, inner) == 1
    return key


ORIGINS = {
    "built": built,
    "decoded": decoded,
    "legacy": legacy,
    "copied": lambda kind: pointer("EVP_PKEY_dup", built(kind)),
    "compressed": lambda kind: built(kind, pub=samples.compressed(kind), point_format="compressed"),
    "explicit": lambda kind: built(kind, leave=["group"], **samples.explicit(kind)),
}


@scenario(["P-256", "SM2", "P-384", "secp256k1"], ORIGINS, calls=lambda kind, _: BOTH.get(kind))
def signing(kind, origin):
    key = ORIGINS[origin](kind)
    return [both_ways(key, known(kind), noise(length)) for length in (0, 1, 64, 1000)]


@scenario()
def signing_with_another_generator():
    return both_ways(*map(samples.other_generator, (configured, reference)), MESSAGE)


def with_a_digest(kind, digest):
    return BOTH[kind] if digest == "SM3" or (kind == "P-256" and digest != "none") else set()


@scenario(
    ["P-256", "SM2"],
    ["SHA1", "SHA224", "SHA384", "SHA512", "SHA3-256", "SHA512-256", "MD5", "SM3", "none"],
    calls=lambda kind, digest: with_a_digest(kind, digest) | ({SM3} if digest == "SM3" else set()),
)
def signing_with_a_digest(kind, digest):
    return both_ways(built(kind), known(kind), MESSAGE, digest)


@scenario(
    ["P-256", "SM2", "P-384"],
    ["none", "SHA256", "SM3"],
    calls=lambda kind, digest: (
        None if (kind, digest) == ("SM2", "SHA256") else BOTH.get(kind, set()) - {SM3}
    ),
)
def signing_digests_of_any_length(kind, digest):
    values, outcomes = None if digest == "none" else {"digest": digest}, []
    for data in [noise(n) for n in (0, 1, 16, 20, 31, 32, 33, 64, 100)] + [bytes(32), b"\xff" * 32]:
        ours = configured.apply("sign", built(kind), data, values)
        theirs = reference.apply("sign", known(kind), data, values)
        if isinstance(ours, bytes):
            ours = reference.verify_digest(known(kind), ours, data, values)
        if not isinstance(theirs, bytes):
            theirs = reference.apply("sign", known(kind), data.ljust(32, b"\0")[:32])
        outcomes.append([ours, configured.verify_digest(built(kind), theirs, data, values)])
    return outcomes


def der(*numbers):
    bodies = [n.to_bytes(n.bit_length() // 8 + 1, "big", signed=True) for n in numbers]
    body = b"".join(bytes([2, len(body)]) + body for body in bodies)
    return bytes([0x30, len(body)]) + body


@scenario(["P-256", "SM2"], calls=VERIFY.get)
def verifying_bad_signatures(kind):
    good, order = reference.sign(known(kind), MESSAGE), samples.order(kind)
    r, s = (int.from_bytes(n, "big") for n in (good[4 : 4 + good[3]], good[6 + good[3] :]))
    signatures = [der(r, s), der(r, order - s), der(s, r), der(0, s), der(r, 0), der(r, order)]
    signatures += [der(r + order, s), der(r, s + order), der(-r, s), der(r << 8, s), der(r)]
    signatures += [good[:-1], good + b"\0", b"\x30\x81" + good[1:], der(r, s, 1), noise(64)]
    # Whether an empty one gives 0 or -1 depends on the version.
    assert configured.verify(built(kind), b"", MESSAGE) <= 0
    return [configured.verify(built(kind), signature, MESSAGE) for signature in signatures]


@scenario(["P-256", "SM2"], calls=lambda kind: SIGN[kind] - {SM3})
def signing_into_little_room(kind):
    results = [configured.apply("sign", built(kind), noise(32), room=n) for n in (1, 71, 72, 500)]
    return [isinstance(result, bytes) or result for result in results]


@scenario(["P-256", "SM2"], calls=lambda kind: BOTH[kind])
def signing_with_half_a_key(kind):
    public, private = built(kind, leave=["priv"]), built(kind, leave=["pub"])
    signature = reference.sign(known(kind), MESSAGE)
    return [
        configured.verify(public, signature, MESSAGE),
        judge(kind, configured.sign(private, MESSAGE), MESSAGE),
        reference.verify_digest(
            known(kind), configured.apply("sign", private, noise(32)), noise(32)
        ),
        configured.verify(private, signature, MESSAGE),
        kind == "P-256" and judge(kind, configured.sign(public, MESSAGE), MESSAGE),
    ]


@scenario(["P-256", "SM2"], calls=VERIFY.get)
def verifying_after_the_point_changes(kind):
    key, point = built(kind), samples.parts(kind, 2)["pub"]
    signatures = [reference.sign(known(kind, seed), MESSAGE) for seed in (1, 2)]
    before = [configured.verify(key, signature, MESSAGE) for signature in signatures]
    call("EVP_PKEY_set1_encoded_public_key", key, point, len(point))
    return before, [configured.verify(key, signature, MESSAGE) for signature in signatures]


@scenario(["P-256", "SM2", "P-384"], calls=SIGN.get)
def copying_a_message_midway(kind):
    values = {"distid": b"alice"}
    first, _ = configured.message("Sign", built(kind), None, values)
    early, late = pointer("EVP_MD_CTX_new"), pointer("EVP_MD_CTX_new")
    call("EVP_MD_CTX_copy_ex", early, first)
    call("EVP_DigestSignUpdate", first, "one", 3)
    call("EVP_MD_CTX_copy_ex", late, first)
    call("EVP_MD_CTX_free", first)
    verdicts = []
    for context, message in (early, b"two"), (late, b"onetwo"), (late, b"onetwotwo"):
        call("EVP_DigestSignUpdate", context, "two", 3)
        signature = evp.output("EVP_DigestSignFinal", context)
        verdicts.append(judge(kind, signature, message, None, values))
    return verdicts


@scenario(["P-256", "SM2"], [0, 0x200], calls=lambda kind, _: SIGN[kind])
def starting_again(kind, flags):
    """With no key, a context keeps its own and its ID. 0x200 finishes in place, not on a copy."""
    values, verdicts = {"distid": b"alice"}, []
    context, _ = configured.message("Sign", built(kind), None, values)
    for digest in (None, None, "SHA384"):
        if verdicts and call("EVP_DigestSignInit_ex", context, None, digest, *[None] * 4) != 1:
            return verdicts
        call("EVP_MD_CTX_set_flags", context, flags)
        signature = evp.output("EVP_DigestSign", context, MESSAGE, len(MESSAGE), room=72)
        verdicts.append(judge(kind, signature, MESSAGE, digest, values))
    return verdicts


@scenario(["P-256", "SM2", "P-384"], [None, "SHA512"])
def reading_a_signer(kind, digest):
    _, context = configured.message("Sign", built(kind), digest)
    if not context:
        return None
    found = evp.ask_all(
        "EVP_PKEY_CTX_get_params", context, pointer("EVP_PKEY_CTX_gettable_params", context)
    )
    changes = [{"digest": "SHA1"}, {"digest": "none"}, {"digest-size": Big(20)}, {"digest": 1}]
    results = [call("EVP_PKEY_CTX_set_params", context, evp.params(v)) for v in changes]
    return found, evp.names(pointer("EVP_PKEY_CTX_settable_params", context)), results


def nonce_calls(digest):
    if evp.VERSION < (3, 2):
        return {P256_SIGN}
    return {"p256_sign_digest_rfc6979"} if digest.startswith("SHA2-") else None


@scenario(["SHA1", "SHA2-224", "SHA2-256", "SHA2-384", "SHA2-512", "SHA3-256"], calls=nonce_calls)
def signing_deterministically(digest):
    values = {"nonce-type": Big(1)}
    first, second = (configured.sign(built("P-256"), MESSAGE, digest, values) for _ in range(2))
    return judge("P-256", first, MESSAGE, digest), first == second and first


@scenario([0, 1, 16, 8190, 8191, 8192], calls=lambda n: BOTH["SM2"] if n <= 8190 else None)
def signing_with_an_id(length):
    return both_ways(built("SM2"), known("SM2"), MESSAGE, None, {"distid": noise(length)})


@scenario(calls=BOTH["SM2"])
def telling_ids_apart():
    ids = [None] + [{"distid": id} for id in (b"", b"1234567812345678", b"alice")]
    made = [configured.sign(built("SM2"), MESSAGE, None, id) for id in ids]
    return [
        [library.verify(key, signature, MESSAGE, None, id) for signature in made for id in ids]
        for library, key in ((configured, built("SM2")), (reference, known("SM2")))
    ]


@scenario(["before", "after", "late"], calls=SIGN["SM2"])
def setting_an_id(when):
    """Before the start, after it, or once the message has begun."""
    key = built("SM2")
    outer, inner = pointer("EVP_MD_CTX_new"), configured.on(key)
    call("EVP_MD_CTX_set_pkey_ctx", outer, inner)
    steps = [
        lambda: call("EVP_DigestSignInit", outer, None, pointer("EVP_sm3"), None, key),
        lambda: call("EVP_DigestSignUpdate", outer, MESSAGE, len(MESSAGE)),
    ]
    place = ["before", "after", "late"].index(when)
    steps.insert(place, lambda: call("EVP_PKEY_CTX_set1_id", inner, "alice", 5))
    results = [step() for step in steps]
    signature = evp.output("EVP_DigestSignFinal", outer)
    return results, [
        judge("SM2", signature, MESSAGE, None, v) for v in (None, {"distid": b"alice"})
    ]


@scenario()
def signing_by_a_combined_name():
    """OpenSSL 3.4 added these algorithms. The default provider runs them on a copy of the key."""
    algorithm = pointer("EVP_SIGNATURE_fetch", None, "ECDSA-SHA256", None)
    if not algorithm:
        return None
    context = configured.on(built("P-256"))
    call("EVP_PKEY_sign_message_init", context, algorithm, None)
    return judge("P-256", evp.output("EVP_PKEY_sign", context, MESSAGE, len(MESSAGE)), MESSAGE)
