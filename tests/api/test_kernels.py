"""The choice of a kernel by name. Other tests rely on it to reach every kernel."""

from support.library import kernel_in_use, kernels, kernels_here, library, using_kernels
from support.protocols import refusal
from support.wide import IS_GENERIC


def test_each_tier_has_its_kernels_and_those_of_the_tiers_before(tier):
    lacking = {name for op, names in kernels().items() for name in {*names} - {*kernels_here(op)}}
    scalar = {"scalar", "edwards-scalar"}
    fma = {"fma-4way", "fma-4x1", "edwards-fma"}
    ifma = {"ifma-4way", "ifma-8x1", "edwards-ifma-8x1", "ifma-hamburg", "ifma-table"}
    wide = ifma | {"4x2", "8x1", "edwards-8x1"}
    narrow = fma if IS_GENERIC else scalar  # generic wide tiers stand on the portable one
    expected = {
        "portable": wide | fma,
        "avx2": wide | scalar,
        "avx512": ifma | narrow,
        "ifma": narrow,
    }
    assert lacking == expected[tier]


def test_a_failed_switch_names_its_cause_and_keeps_the_kernel():
    provec = library()
    provec.tier_set(b"portable")
    with using_kernels({"x25519": "2way"}):
        for operation, name, cause in [
            (b"x448", b"4way", "OPERATION_UNKNOWN"),
            (b"x25519", b"hamburg", "KERNEL_UNKNOWN"),
            (b"x25519", b"ifma-4way", "KERNEL_TIER"),
            (None, b"4way", "NULL"),
            (b"x25519", None, "NULL"),
        ]:
            assert refusal(provec.kernel_set, operation, name) == cause
            assert kernel_in_use("x25519") == "2way"


def test_a_choice_has_no_effect_on_a_tier_that_lacks_the_kernel(tier):
    with using_kernels({"x25519_batch": kernels_here("x25519_batch")[-1]}):
        library().tier_set(b"portable")
        assert kernel_in_use("x25519_batch") == "scalar"
