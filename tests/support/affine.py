"""The group law of SM2 and P-256 on Python's integers. None is the point at infinity."""

import curves
from curves import Curve
from support.inputs import big

Point = tuple[int, int] | None

CURVES = {curve.name: curve for curve in curves.CURVES}


def add(curve: Curve, first: Point, second: Point) -> Point:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2), p = first, second, curve.p
    if x1 == x2 and (y1 + y2) % p == 0:
        return None
    rise, run = (3 * x1 * x1 - 3, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
    slope = rise * pow(run, -1, p)
    x = (slope * slope - x1 - x2) % p
    return x, (slope * (x1 - x) - y1) % p


def multiply(curve: Curve, scalar: int, point: Point) -> Point:
    result = None
    for bit in f"{scalar % curve.n:b}":
        result = add(curve, add(curve, result, result), point if bit == "1" else None)
    return result


def lift(curve: Curve, x: int) -> Point:
    """A point with this x, or None if there is none."""
    square = (x**3 - 3 * x + curve.b) % curve.p
    y = pow(square, (curve.p + 1) // 4, curve.p)
    return (x, y) if y * y % curve.p == square else None


def point_from(curve: Curve, x: int) -> tuple[int, int]:
    """The point with the first x, from this one up, that has one."""
    return lift(curve, x % curve.p) or point_from(curve, x + 1)


def encode(point: Point) -> bytes:
    return b"\x00" if point is None else b"\x04" + big(point[0]) + big(point[1])


def compress(point: tuple[int, int]) -> bytes:
    return bytes([2 + point[1] % 2]) + big(point[0])
