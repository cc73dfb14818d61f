"""Every public call that handles a secret, with good arguments made from a seed."""

import hashlib
import re
from typing import Any

from support.key_objects import objects
from support.library import Out, library
from support.probes import Argument, Listed
from support.protocols import C1C3C2, DER, KEY, NONCE, encrypt, public_key

WITHOUT_SECRETS = re.compile(
    r"strerror|tier_\w+|operation_name|kernel_\w+|signature_\w+_der|sm2_convert|sm3_init"
    r"|p256_normalize_s"
    r"|\w+_(check_public_key|decode_point|digest_init|public_init|prepared_init|vartime)"
)
PUBLIC = hashlib.sha256(b"public").digest()
COUNT = 9  # more than a round of any batch kernel
OUT = bytes(1024)
SHA256, SHA512, INITIATOR, RESPONDER = 2, 4, 1, 2


def _state(pointer: Any) -> bytes:
    return bytes(library().ffi.buffer(pointer))


def _exchange(key: bytes, nonce: bytes) -> tuple[bytes, bytes, bytes]:
    """An exchange once started, the same once derived, and the confirmation that it expects."""
    provec, peer = library(), public_key(library(), "sm2", KEY)
    a, b = (provec.ffi.new("provec_sm2_exchange *") for _ in "ab")
    from_a = provec.hazardous_sm2_exchange_start(a, Out(65), INITIATOR, key, b"A", 1, nonce)
    from_b = provec.hazardous_sm2_exchange_start(b, Out(65), RESPONDER, KEY, b"B", 1, NONCE)
    started, own = _state(a), public_key(provec, "sm2", key)
    provec.sm2_exchange_derive(a, Out(1), 1, Out(32), peer, 65, from_b, 65, b"B", 1)
    _, sent = provec.sm2_exchange_derive(b, Out(1), 1, Out(32), own, 65, from_a, 65, b"A", 1)
    return started, _state(a), sent


def _nonce_of_full_length(secret: bytes) -> bytes:
    """A ciphertext's length is public, and in DER it depends on C1. These nonces all give one."""
    nonces = (secret[at : at + 32] for at in range(len(secret) - 32))
    points = ((nonce, public_key(library(), "sm2", nonce)) for nonce in nonces)
    return next(nonce for nonce, c1 in points if c1[1] & c1[33] & 0x80)


def secret_calls(seed: bytes) -> dict[str, tuple[Argument, ...]]:
    provec = library()
    secret = hashlib.shake_128(seed).digest(1024)
    key, other, nonce = secret[:32], secret[32:], _nonce_of_full_length(secret)
    p256, sm2 = (public_key(provec, curve, KEY) for curve in ("p256", "sm2"))
    p256s, sm2s, digests = (Listed([(item, len(item))] * COUNT) for item in (p256, sm2, PUBLIC))
    ciphertext = encrypt(provec, C1C3C2, public_key(provec, "sm2", key), other[:100], NONCE)
    started, derived, confirmation = _exchange(key, other[:32])
    hashing = provec.ffi.new("provec_sm3_state *")
    provec.sm3_init(hashing)
    provec.sm3_update(hashing, secret, 100)
    own = {curve: objects(curve, key)[0] for curve in ("p256", "sm2")}
    peer = {curve: objects(curve)[1] for curve in ("p256", "sm2")}
    calls: dict[str, tuple[Argument, ...]] = {
        "x25519": (OUT, key, PUBLIC),
        "x25519_public_key": (OUT, key),
        "x25519_batch": (OUT, OUT, secret, PUBLIC * COUNT, COUNT),
        "x25519_public_key_batch": (OUT, secret, COUNT),
        "x25519_keygen": (OUT, OUT),
        "x25519_keygen_batch": (OUT, OUT, COUNT),
        "montgomery_mult": (OUT, bytes([6, *[0] * 31]), key, PUBLIC),
        "p256_sign": (OUT, key, other, 250, SHA512),
        "p256_sign_digest_rfc6979": (OUT, key, PUBLIC, 32, SHA512),
        "sm2_sign": (OUT, key, b"ID", 2, PUBLIC, 32),
        "sm2_encrypt": (OUT, OUT, 256, C1C3C2, sm2, 65, secret, 100),
        "hazardous_sm2_encrypt": (OUT, OUT, 256, DER, sm2, 65, other, 100, nonce),
        "sm2_decrypt": (OUT, OUT, 256, C1C3C2, key, ciphertext, len(ciphertext)),
        "sm2_exchange_start": (OUT, OUT, INITIATOR, key, b"ID", 2),
        "hazardous_sm2_exchange_start": (OUT, OUT, INITIATOR, key, b"ID", 2, other),
        "sm2_exchange_derive": (started, OUT, 100, OUT, sm2, 65, sm2, 65, b"ID", 2),
        "sm2_exchange_confirm": (derived, confirmation),
        "sm3": (OUT, secret, 100),
        "sm3_update": (_state(hashing), other, 100),
        "sm3_final": (_state(hashing), OUT),
        "sm2_digest": (OUT, sm2, 65, b"ID", 2, secret, 100),
        "p256_private_init": (OUT, key),
        "p256_key_sign": (OUT, own["p256"], other, 120, SHA256),
        "p256_key_sign_digest_rfc6979": (OUT, own["p256"], PUBLIC, 32, SHA512),
        "sm2_private_init": (OUT, key, b"ID", 2),
        "sm2_key_sign": (OUT, own["sm2"], PUBLIC, 32),
        "sm2_digest_batch": (OUT, OUT, sm2s, digests, Listed([(secret, 100)] * COUNT), COUNT),
        "sm2_sign_batch": (OUT, OUT, secret, digests, digests, COUNT),
        "sm2_key_sign_batch": (OUT, OUT, own["sm2"], digests, COUNT),
        "sm2_key_encrypt": (OUT, OUT, 256, C1C3C2, peer["sm2"], secret, 100),
        "sm2_key_decrypt": (OUT, OUT, 256, C1C3C2, own["sm2"], ciphertext, len(ciphertext)),
        "sm2_key_exchange_start": (OUT, OUT, INITIATOR, own["sm2"]),
        "sm2_key_exchange_derive": (started, OUT, 100, OUT, peer["sm2"], sm2, 65),
    }
    for curve, point, points, digest, many in [
        ("p256", p256, p256s, (PUBLIC, 32), digests),
        ("sm2", sm2, sm2s, (PUBLIC,), PUBLIC * COUNT),
    ]:
        calls |= {
            f"{curve}_keygen": (OUT, OUT),
            f"{curve}_public_key": (OUT, key),
            f"{curve}_check_private_key": (key,),
            f"{curve}_mult": (OUT, OUT, key, point, 65),
            f"{curve}_ecdh": (OUT, key, point, 65),
            f"{curve}_ecdh_batch": (OUT, OUT, secret, points, COUNT),
            f"{curve}_key_ecdh": (OUT, own[curve], peer[curve]),
            f"{curve}_key_ecdh_batch": (OUT, OUT, own[curve], points, COUNT),
            f"{curve}_base_mult": (OUT, OUT, key),
            f"{curve}_sign_digest": (OUT, key, *digest),
            f"hazardous_{curve}_sign_digest": (OUT, key, *digest, other),
            f"{curve}_mult_batch": (OUT, OUT, OUT, secret, points, COUNT),
            f"{curve}_sign_digest_batch": (OUT, OUT, secret, many, COUNT),
            f"hazardous_{curve}_sign_digest_batch": (OUT, OUT, secret, many, other, COUNT),
            f"{curve}_key_sign_digest": (OUT, own[curve], *digest),
            f"{curve}_key_sign_digest_batch": (OUT, OUT, own[curve], many, COUNT),
        }
    return calls
