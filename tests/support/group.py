"""The group law of P-256 and SM2 in Python's integers. A point is (x, y), and infinity is None."""

from curves import Curve
from support.inputs import big

Point = tuple[int, int] | None


def add(curve: Curve, first: Point, second: Point) -> Point:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2) = first, second
    if x1 == x2 and y1 != y2:
        return None
    rise, run = (3 * (x1 * x1 - 1), 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
    slope = rise * pow(run, -1, curve.p)
    x = (slope * slope - x1 - x2) % curve.p
    return x, (slope * (x1 - x) - y1) % curve.p


def mult(curve: Curve, k: int, point: Point) -> Point:
    """k * point, for any integer k."""
    result = None
    for bit in f"{k % curve.n:b}":
        result = add(curve, add(curve, result, result), point if bit == "1" else None)
    return result


def base_mult(curve: Curve, k: int) -> Point:
    return mult(curve, k, (curve.gx, curve.gy))


def with_x_zero(curve: Curve) -> Point:
    return 0, pow(curve.b, (curve.p + 1) // 4, curve.p)


def encode(point: Point) -> bytes:
    """Uncompressed SEC 1."""
    return b"\x00" if point is None else b"\x04" + big(point[0]) + big(point[1])
