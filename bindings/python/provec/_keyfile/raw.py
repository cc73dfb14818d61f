"""A key as bare bytes: a scalar, a point, or a point as PKCS#11 wraps it."""

from typing import Literal

from .._errors import InvalidKeyError
from .._native import lib, new_bytes, sized
from .parts import NO_CURVE, KeyParts, Request
from .structures import unwrapped

Encoding = Literal["binary", "hex", "base64"]

SIZES = {*range(32, 38), *range(64, 70)}  # of any curve, with a wrapping and a line end or without
LINE_ENDS = (b"\n", b"\r\n")


def _reading(data: bytes, request: Request) -> KeyParts | None:
    """The key that bytes of this length would be."""
    curve, public = request.curve, unwrapped(data, request.curve)
    if curve == "x25519":
        if len(data) != 32:
            return KeyParts(curve, None, (public,)) if len(public) == 32 else None
        if (kind := request.kind or request.raw_x25519) is None:
            raise InvalidKeyError("a raw X25519 key does not say if it is private or public")
        return KeyParts(curve, data) if kind == "private" else KeyParts(curve, None, (data,))
    if len(data) == 32 or (len(data) == 33 and data[0] == 0):  # Java adds a byte for the sign
        return KeyParts(curve, data[-32:])
    if len(public) in (33, 64, 65):
        return KeyParts(curve, None, (b"\4" + public if len(public) == 64 else public,))
    return None


def _is_plausible(key: KeyParts) -> bool:
    if key.private is not None or key.curve == "x25519":
        return True
    decode = getattr(lib, f"provec_{key.curve}_decode_point")
    return not decode(new_bytes(lib.PROVEC_POINT_BYTES), *sized(key.public[0]))


def wrong_length(size: int, encoding: Encoding, curve: str | None) -> InvalidKeyError:
    """`size` counts digits for hex, and otherwise bytes."""
    scale, unit = (2, "hex digits") if encoding == "hex" else (1, "bytes")
    found = f"the key has {size} {unit}" + " in base64" * (encoding == "base64")
    if curve == "x25519":
        rule = f"an X25519 key has {32 * scale}"
    else:
        points = f"{33 * scale}, {64 * scale} or {65 * scale}"
        rule = f"a private key has {32 * scale} and a point {points}"
    if encoding == "hex" and size == 43:
        cause = "it is cut short, or it is base64 and needs its closing ="
    elif size < 32 * scale:
        cause = "it is cut short, or its leading zeros were dropped and must be put back"
    elif size == 33 * scale and curve != "x25519":
        rule = f"a private key has {32 * scale}"
        cause = "it is too long, and it is not a compressed point on the curve either"
    elif size < 48 * scale or size > 65 * scale or curve == "x25519":
        cause = "it is too long"
    else:
        cause = "it is cut short, or is for another curve"
    return InvalidKeyError(f"{found}, but {rule}: {cause}")


def decode(data: bytes, request: Request, encoding: Encoding) -> KeyParts:
    """Only a binary file can have gained a line end, which its length then has to show."""
    size = len(data) * (2 if encoding == "hex" else 1)
    if request.curve is None:
        raise (
            InvalidKeyError(NO_CURVE) if len(data) in SIZES else wrong_length(size, encoding, None)
        )
    ends = [end for end in LINE_ENDS if encoding == "binary" and data.endswith(end)]
    exact = _reading(data, request)
    readings = [exact, *(_reading(data[: -len(end)], request) for end in ends)]
    keys = [key for key in readings if key is not None and _is_plausible(key)]
    if request.kind == "public":
        keys = [key for key in keys if key.private is None] or keys[:1]
    if len(keys) > 1:
        raise InvalidKeyError(
            f"the key's {size} bytes are one key if the line end that they close with is part of "
            "it, and another if not: remove a stray line end, or give the key as hex"
        )
    if keys:
        return keys[0]
    if exact is not None and len(data) != 33:
        return exact  # The key's class says what is wrong with the point.
    raise wrong_length(size, encoding, request.curve)
