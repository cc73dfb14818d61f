"""Key objects as bytes, and good arguments for each call that takes one."""

import hashlib
from typing import Any

from support.batches import batch_arguments, batch_name
from support.library import Out, library, sized
from support.protocols import DER, KEY, NONCE, encrypt, public_key, room

ID, TEXT, DIGEST = b"ALICE", b"pay 100 to the bearer", bytes(range(32))
SHA256, INITIATOR, RESPONDER = 2, 1, 2
TYPES = ("p256_public", "p256_private", "sm2_public", "sm2_private")


class KeyObject(bytes):
    """The memory of an object. `type` is one of TYPES."""

    type: str


def room_for(struct: str) -> Out:
    return Out(library().ffi.sizeof(f"provec_{struct}"))


def init_arguments(type: str, key: bytes, identity: bytes = ID) -> tuple[Any, ...]:
    given = sized(key) if type.endswith("public") else (key,)
    return room_for(type), *given, *(sized(identity) if type.startswith("sm2") else ())


def key_object(type: str, key: bytes, identity: bytes = ID) -> KeyObject:
    made = KeyObject(getattr(library(), f"{type}_init")(*init_arguments(type, key, identity)))
    made.type = type
    return made


def objects(curve: str, private: bytes = KEY, identity: bytes = ID) -> tuple[KeyObject, KeyObject]:
    """The private and the public object of a key."""
    public = public_key(library(), curve, private)
    return (
        key_object(f"{curve}_private", private, identity),
        key_object(f"{curve}_public", public, identity),
    )


def object_calls(private: bytes = KEY) -> dict[str, tuple[Any, ...]]:
    """Every call that takes an object. A batch has two equal items."""
    provec = library()
    (p256, p256_public), (sm2, sm2_public) = objects("p256", private), objects("sm2", private)
    point, other = public_key(provec, "sm2", private), public_key(provec, "sm2", NONCE)
    e = provec.sm2_digest(Out(32), *sized(point), *sized(ID), *sized(TEXT))
    ecdsa = provec.hazardous_p256_sign_digest(Out(64), private, *sized(DIGEST), NONCE)
    hashed = sized(hashlib.sha256(TEXT).digest())
    of_text = provec.hazardous_p256_sign_digest(Out(64), private, *hashed, NONCE)
    signature = provec.hazardous_sm2_sign_digest(Out(64), private, e, NONCE)
    ciphertext = encrypt(provec, DER, point, TEXT, NONCE)
    start = room_for("sm2_exchange"), Out(65), INITIATOR
    started, _ = provec.hazardous_sm2_exchange_start(*start, KEY, *sized(b"BILL"), NONCE)
    calls: dict[str, tuple[Any, ...]] = {
        "p256_key_ecdh": (Out(32), p256, objects("p256", NONCE)[1]),
        "sm2_key_ecdh": (Out(32), sm2, objects("sm2", NONCE)[1]),
        "p256_key_sign": (Out(64), p256, *sized(TEXT), SHA256),
        "p256_key_verify_vartime": (of_text, p256_public, *sized(TEXT), SHA256),
        "p256_key_sign_digest": (Out(64), p256, *sized(DIGEST)),
        "p256_key_sign_digest_rfc6979": (Out(64), p256, *sized(DIGEST), SHA256),
        "p256_key_verify_digest_vartime": (ecdsa, p256_public, *sized(DIGEST)),
        "sm2_key_sign": (Out(64), sm2, *sized(TEXT)),
        "sm2_key_sign_digest": (Out(64), sm2, e),
        "sm2_key_verify_vartime": (signature, sm2_public, *sized(TEXT)),
        "sm2_key_verify_digest_vartime": (signature, sm2_public, e),
        "sm2_key_digest_init": (room_for("sm3_state"), sm2_public),
        "sm2_key_encrypt": (*room(140), DER, sm2_public, *sized(TEXT)),
        "sm2_key_decrypt": (*room(len(TEXT)), DER, sm2, *sized(ciphertext)),
        "sm2_key_exchange_start": (*start, sm2),
        "sm2_key_exchange_derive": (started, Out(40), 40, Out(32), sm2_public, *sized(other)),
    }
    for name, item in {
        "p256_key_ecdh": (p256, public_key(provec, "p256", NONCE)),
        "sm2_key_ecdh": (sm2, other),
        "p256_key_sign_digest": (p256, DIGEST),
        "p256_key_verify_digest_vartime": (ecdsa, p256_public, DIGEST),
        "sm2_key_sign": (sm2, TEXT),
        "sm2_key_sign_digest": (sm2, e),
        "sm2_key_verify_vartime": (signature, sm2_public, TEXT),
        "sm2_key_verify_digest_vartime": (signature, sm2_public, e),
    }.items():
        calls[batch_name(name)] = tuple(batch_arguments(name, [item] * 2))
    return calls
