"""Threads, forks and the heap, each in a C program of this folder."""

from provider.sides import P256_SIGN, SM2_SIGN, SM2_VERIFY, SM3
from support.build import make


def run(side, name, *arguments):
    done = side.execute(make(f"provider/{name}"), *arguments)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_threads_share_keys(ours):
    run(ours, "threads")
    assert ours.calls() >= {"x25519", "p256_ecdh", P256_SIGN, SM2_VERIFY, "sm2_decrypt"}


def test_the_children_of_a_fork_draw_different_keys_and_nonces(ours):
    values = run(ours, "forks").split()
    assert len(values) == len({value[:40] for value in values}) == 36
    keygens = {"x25519_keygen", "p256_keygen", "sm2_keygen"}
    assert ours.calls() == keygens | {P256_SIGN, SM2_SIGN, SM3, "sm2_encrypt"}


def test_secrets_are_wiped_and_all_memory_is_freed(ours):
    assert run(ours, "heap") == "0 unwiped, 0 leaked\n"
    assert ours.calls() >= {"x25519", "p256_ecdh", P256_SIGN, SM2_SIGN}
    assert run(ours, "heap", "plant") == "1 unwiped, 1 leaked\n"
