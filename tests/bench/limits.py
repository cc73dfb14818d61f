"""How many products of limbs each kernel needs for one item.

Only the schoolbook products of the main loop count: no reduction, carry, table, inversion or idle
lane. Their time at the multiplier's full rate is the kernel's limit.
"""

from bench.contenders import Row


def _products(limbs: int, steps: int, multiplications: int, squarings: int) -> int:
    return steps * (multiplications * limbs**2 + squarings * limbs * (limbs + 1) // 2)


MONTGOMERY = _products(9, 255, 5, 4)
HAMBURG = _products(9, 256, 8, 3)
FIXED_BASE = _products(9, 43, 8, 3)
JSF5 = _products(10, 256, 4, 4) + _products(10, 103, 8, 3)

BY_KERNEL = {
    "2way": _products(10, 255, 5, 4),
    "4way": MONTGOMERY,
    "ladder": MONTGOMERY,
    "edwards": _products(9, 64, 7, 0),
    "coz": _products(10, 256, 10, 4),
    "hamburg": HAMBURG,
    "jsf5": JSF5,
    "table": HAMBURG + FIXED_BASE,
}
# By how an operation's name ends, where the kernel's name does not tell.
BY_OPERATION = {
    "x25519_batch": MONTGOMERY,
    "ecdh_batch": HAMBURG,
    "mult_batch": HAMBURG,
    "verify_batch": HAMBURG + FIXED_BASE,
    "verify_prepared": 2 * FIXED_BASE,
    "sign": FIXED_BASE,
    "sign_batch": FIXED_BASE,
    "base_mult": FIXED_BASE,
}


def limb_products(row: Row) -> int | None:
    """The count for one of our rows on the avx2 tier, if it is about one kernel."""
    # The limit is that of the integer multiplier.
    if "fma" in (row.kernel or "") or row.op == "montgomery_mult":
        return None
    if row.op.endswith("double_mult") and row.kernel == "hamburg":
        return 2 * HAMBURG
    if row.kernel in BY_KERNEL:
        return BY_KERNEL[row.kernel]
    return next((count for end, count in BY_OPERATION.items() if row.op.endswith(end)), None)
