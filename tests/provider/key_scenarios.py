"""Making, reading, changing, comparing and encoding keys."""

import ctypes as c
import itertools

from provider import evp, samples
from provider.evp import ALL, DOMAIN, OTHER, PRIVATE, PUBLIC, Big, call, configured, pointer
from provider.registry import scenario
from provider.samples import KINDS, built, decoded, parts, without

CURVES = [kind for kind in KINDS if kind != "X25519"]
KEYGEN = {"X25519": {"x25519_keygen"}, "P-256": {"p256_keygen"}, "SM2": {"sm2_keygen"}}
SELECTIONS = [
    ALL,
    PRIVATE | PUBLIC,
    PRIVATE | DOMAIN,
    PRIVATE,
    PUBLIC | DOMAIN,
    PUBLIC,
    DOMAIN | OTHER,
]
OPTIONS = {
    "plain": {},
    "defaults": {"encoding": "named_curve", "point-format": "uncompressed"},
    "explicit": {"encoding": "explicit"},
    "compressed": {"point-format": "compressed"},
    "hybrid": {"point-format": "hybrid"},
    "cofactor": {"use-cofactor-flag": 1},
    "group_check": {"group-check": "named-nist"},
    "no_public": {"include-public": 0},
    "bad_encoding": {"encoding": "other"},
    "bad_format": {"point-format": "other"},
    "unknown": {"colour": "blue"},
}


def checks(key):
    names = "param_check", "public_check", "public_check_quick", "private_check", "pairwise_check"
    return [call(f"EVP_PKEY_{name}", configured.on(key)) for name in names]


def describe(key):
    """What a program can learn of a key. The first questions are those that need no twin."""
    if not key:
        return None
    numbers = "get_bits", "get_security_bits", "get_size", "get_id", "missing_parameters"
    gettable = pointer("EVP_PKEY_gettable_params", key)
    return {
        "numbers": [call(f"EVP_PKEY_{name}", key) for name in numbers],
        "point": evp.ask("EVP_PKEY_get_params", key, "encoded-pub-key", evp.OCTETS),
        "params": evp.ask_all("EVP_PKEY_get_params", key, gettable),
        "settable": evp.names(pointer("EVP_PKEY_settable_params", key)),
        "export": evp.export(key),
        "der": evp.encode(key, structure="PrivateKeyInfo"),
        "public": evp.encode(key, PUBLIC | DOMAIN, structure="SubjectPublicKeyInfo"),
    }


@scenario(KINDS, OPTIONS)
def importing(kind, option):
    return describe(configured.build(KINDS[kind][0], parts(kind) | OPTIONS[option]))


def derives_a_point(kind, left_out):
    return {"x25519_public_key"} if (kind, left_out) == ("X25519", "pub") else None


@scenario(["X25519", "P-256", "SM2", "P-384"], ["priv", "pub", "group"], calls=derives_a_point)
def importing_without(kind, left_out):
    key = built(kind, leave=[left_out])
    return key and [checks(key)[1:], describe(key)]


@scenario(["X25519", "P-256", "SM2"], SELECTIONS)
def importing_a_selection(kind, selection):
    return describe(configured.build(KINDS[kind][0], parts(kind), selection))


@scenario(["P-256", "SM2"])
def importing_odd_points(kind):
    point = parts(kind)["pub"]
    points = [samples.compressed(kind), b"", b"\0", point[:-1], point + b"\0", b"\4" + bytes(64)]
    points += [bytes([6 + point[-1] % 2]) + point[1:], point[:-1] + bytes([point[-1] ^ 1])]
    points += [b"\4" + b"\xff" * 64, parts(kind, 2)["pub"], "text"]
    keys = [built(kind, pub=point) for point in points]
    return [key and [checks(key)[1:], describe(key)] for key in keys]


@scenario(["P-256", "SM2"])
def importing_odd_secrets(kind):
    order = samples.order(kind)
    secrets = [Big(n) for n in (0, 1, 1 << 200, order - 2, order - 1, order, 1 << 256)]
    keys = [built(kind, priv=secret) for secret in [*secrets, bytes(32), 7]]
    return [key and [checks(key)[3], describe(key)] for key in keys]


@scenario()
def importing_odd_x25519():
    changes = [{"pub": bytes(n)} for n in (0, 31, 32, 33)] + [{"priv": bytes(n)} for n in (31, 33)]
    keys = [built("X25519", **change) for change in changes]
    return [key and [checks(key), describe(key)] for key in keys]


@scenario(["EC", "SM2"], ["prime256v1", "P-256", "secp256r1", "SM2", "sm2", "none"])
def importing_a_group(key_type, group):
    return describe(configured.build(key_type, {"group": group}, DOMAIN))


@scenario(["P-256", "SM2", "P-384"])
def importing_a_spelled_out_curve(kind):
    values = samples.explicit(kind) | without(parts(kind), "group")
    return describe(configured.build(KINDS[kind][0], values))


@scenario(KINDS)
def checking(kind):
    return checks(built(kind)), checks(decoded(kind))


@scenario(["X25519", "P-256", "SM2", "P-384"], ["plain", "compressed"])
def encoding(kind, option):
    key = configured.build(KINDS[kind][0], parts(kind) | OPTIONS[option])
    formats = [("TEXT", None), ("blob", None), ("DER", "type-specific"), ("PEM", None)]
    formats += [("PEM", "PrivateKeyInfo"), ("DER", "SubjectPublicKeyInfo")]
    # X25519 has no parameters to write.
    selections = SELECTIONS[:-1] if kind == "X25519" else SELECTIONS
    return [evp.encode(key, s, *form) for s, form in itertools.product(selections, formats)]


@scenario(["X25519", "P-256", "SM2", "P-384"])
def encoding_with_a_passphrase(kind):
    text = evp.encode(built(kind), ALL, "PEM", "PrivateKeyInfo", "AES-128-CBC")
    return text.splitlines()[0], evp.export(evp.reference.decode(text))


def hide(value, secrets):
    """The same value without the bytes that were drawn at random."""
    if isinstance(value, dict):
        return {k: hide(v, secrets) for k, v in value.items() if k not in ("priv", "qx", "qy")}
    if isinstance(value, list | tuple):
        return [hide(item, secrets) for item in value]
    for secret in secrets if isinstance(value, bytes) else ():
        value = value.replace(secret, b"?")
    return value


def shape(key):
    """describe(), of a key that was generated."""
    if not key:
        return None
    found = describe(key)
    point, secret = found["point"], dict(found["export"] or {}).get("priv")
    if not secret:
        return found
    x, y = point[1 : 1 + len(point) // 2], point[1 + len(point) // 2 :]
    forms = [bytes([first]) + x + y for first in (6, 7)] + [bytes([first]) + x for first in (2, 3)]
    return checks(key)[4], hide(found, [point, *forms, secret, secret[::-1]])


def generates(kind, option):
    return KEYGEN.get(kind) if option in ("plain", "defaults") else None


@scenario(["X25519", "P-256", "SM2", "P-384"], OPTIONS, calls=generates)
def generating(kind, option):
    key_type, group = KINDS[kind]
    values = ({"group": group} if group else {}) | OPTIONS[option]
    return shape(configured.generate(configured.named(key_type), values))


@scenario(["P-256", "SM2", "P-384"], ["plain", "explicit", "compressed"], calls=generates)
def generating_from_parameters(kind, option):
    key_type, group = KINDS[kind]
    values = {"group": group} | OPTIONS[option]
    model = configured.generate(configured.named(key_type), values, "paramgen")
    return shape(configured.generate(configured.on(model), {})), describe(model)


@scenario(calls={"sm2_keygen"})
def generating_with_no_group_or_a_wrong_one():
    cases = [("EC", {}), ("SM2", {}), ("EC", {"group": "none"}), ("X25519", {"group": "x448"})]
    cases += [("EC", {"group": "SM2"}), ("SM2", {"group": "prime256v1"})]
    return [shape(configured.generate(configured.named(kind), values)) for kind, values in cases]


@scenario()
def generating_with_the_last_group_named():
    context, key = configured.named("EC"), c.c_void_p()
    call("EVP_PKEY_keygen_init", context)
    for group in ("prime256v1", "secp384r1"):
        call("EVP_PKEY_CTX_set_group_name", context, group)
    call("EVP_PKEY_generate", context, c.byref(key))
    return shape(key), evp.names(pointer("EVP_PKEY_CTX_settable_params", context))


@scenario(calls={"x25519_keygen"})
def generating_clamps_x25519():
    keys = [configured.generate(configured.named("X25519"), {}) for _ in range(16)]
    secrets = {samples.parameter(key, "priv") for key in keys}
    return len(secrets), {(secret[0] & 7, secret[31] >> 6) for secret in secrets}


@scenario(["X25519", "P-256", "SM2", "P-384"], ["whole", "blank", "asked"])
def setting_a_point(kind, start):
    """TLS sets a peer's point on a blank key. A key that was asked about already has its twin."""
    key_type, group = KINDS[kind]
    point, outcomes = parts(kind, 2)["pub"], []
    for new in [
        point,
        point[:-1],
        point[:-1] + b"\0",
        b"\0",
        group and samples.compressed(kind, 2),
    ]:
        values = {"group": group} if group else {}
        key = configured.generate(configured.named(key_type), values, "paramgen")
        if start == "whole":
            key = built(kind)
        if start == "asked":
            evp.export(key)
        result = call("EVP_PKEY_set1_encoded_public_key", key, new, len(new or b""))
        outcomes.append([result, result == 1 and describe(key)])
    return outcomes


@scenario(["P-256", "SM2"], OPTIONS)
def setting_an_option(kind, option):
    key = built(kind)
    return call("EVP_PKEY_set_params", key, evp.params(OPTIONS[option])), describe(key)


@scenario(["X25519", "P-256", "SM2", "P-384"])
def copying(kind):
    whole, bare = pointer("EVP_PKEY_dup", built(kind)), pointer("EVP_PKEY_new")
    copied = call("EVP_PKEY_copy_parameters", bare, built(kind))
    return describe(whole), copied, kind != "X25519" and describe(bare)


@scenario(["EVP_PKEY_eq", "EVP_PKEY_parameters_eq"])
def comparing(function):
    kinds = "X25519", "P-256", "SM2", "P-384"
    keys = [make(kind, seed) for kind in kinds for make in (built, decoded) for seed in (1, 2)]
    keys += [built(kind, leave=["priv"]) for kind in kinds] + [samples.other_generator(configured)]
    return [[call(function, first, second) for second in keys] for first in keys]


@scenario(CURVES)
def using_the_legacy_key(kind):
    legacy = pointer("EVP_PKEY_get1_EC_KEY", built(kind))
    if not legacy:
        return None
    der, wrapped = c.c_void_p(), pointer("EVP_PKEY_new")
    length = call("i2d_ECPrivateKey", legacy, c.byref(der))
    call("EVP_PKEY_set1_EC_KEY", wrapped, legacy)
    return c.string_at(der, length), checks(wrapped), call("EVP_PKEY_eq", wrapped, built(kind))


@scenario(["X25519", "EC", "SM2"])
def listing_what_can_be_imported(key_type):
    context = configured.named(key_type)
    return [evp.names(pointer("EVP_PKEY_fromdata_settable", context, s)) for s in SELECTIONS]
