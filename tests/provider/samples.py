"""Keys for the scenarios. Every run has the same, which the default provider works out."""

import random
import sys
from functools import cache

from provider.evp import ALL, DOMAIN, OCTETS, UNSIGNED, Big, ask, configured, encode, reference

# The key type and the group of each kind of key.
KINDS = {
    "X25519": ("X25519", None),
    "P-256": ("EC", "prime256v1"),
    "SM2": ("SM2", "SM2"),
    "P-384": ("EC", "secp384r1"),
    "secp256k1": ("EC", "secp256k1"),
    "secp112r2": ("EC", "secp112r2"),  # its cofactor is 4
}


def noise(length, seed=0):
    return random.Random(seed).randbytes(length)


def parameter(key, name, kind=OCTETS):
    value = ask("EVP_PKEY_get_params", key, name, kind)
    return Big.from_bytes(value, sys.byteorder) if kind == UNSIGNED else value


def blank(kind):
    key_type, group = KINDS[kind]
    return reference.build(key_type, {"group": group}, DOMAIN)


def order(kind):
    return parameter(blank(kind), "order", UNSIGNED)


@cache
def parts(kind, seed=1, secret=None):
    """The parameters of a whole key. A decoder derives the public key that a file leaves out."""
    key_type, group = KINDS[kind]
    if not group:
        secret = noise(32, seed)
        return {"priv": secret, "pub": parameter(reference.build(kind, {"priv": secret}), "pub")}
    values = {
        "group": group,
        "priv": Big(secret or int.from_bytes(noise(64, seed), "big") % order(kind)),
    }
    half = reference.build(key_type, values | {"include-public": 0})
    whole = reference.decode(encode(half, structure="PrivateKeyInfo"))
    return values | {"pub": parameter(whole, "encoded-pub-key")}


def without(values, *left_out):
    return {name: value for name, value in values.items() if name not in left_out}


def built(kind, seed=1, leave=(), library=configured, **more):
    values = without(parts(kind, seed), *leave) | {k.replace("_", "-"): v for k, v in more.items()}
    return library.build(KINDS[kind][0], values)


def known(kind, seed=1):
    """The same key in the reference context."""
    return built(kind, seed, library=reference)


def decoded(kind, seed=1):
    return configured.decode(encode(known(kind, seed), ALL, "PEM", "PrivateKeyInfo"))


def compressed(kind, seed=1):
    point = parts(kind, seed)["pub"]
    return bytes([2 + point[-1] % 2]) + point[1 : 1 + len(point) // 2]


def explicit(kind):
    """The parameters that spell out a curve."""
    numbers = {name: parameter(blank(kind), name, UNSIGNED) for name in ("p", "a", "b", "order")}
    generator = parameter(blank(kind), "generator")
    return numbers | {"field-type": "prime-field", "generator": generator, "cofactor": Big(1)}


def other_generator(library):
    """A key on P-256's equation with twice its generator, which provec must not take for P-256."""
    curve = explicit("P-256") | {"generator": parts("P-256", secret=2)["pub"]}
    return library.build("EC", curve | {"priv": Big(5), "pub": parts("P-256", secret=10)["pub"]})
