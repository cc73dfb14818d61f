"""Python's public keys with a table."""

import copy
import pickle

import pytest

from support.package import provec
from support.protocols import KEY, NONCE

each_kind = pytest.mark.parametrize(
    ("kind", "options"),
    [(provec.P256PrivateKey, {"hash": "sha384"}), (provec.SM2PrivateKey, {"id": b"alice"})],
    ids=["p256", "sm2"],
)


@each_kind
def test_a_prepared_key_and_its_copies_verify_as_the_key_does(kind, options):
    public, signature = kind(KEY).public_key(), kind(KEY).sign(b"text", **options)
    prepared = public.prepared()
    assert len(pickle.dumps(prepared)) < 1000
    for key in (prepared, copy.deepcopy(prepared), pickle.loads(pickle.dumps(prepared))):
        assert key == public
        assert key.prepared() is key
        key.verify(signature, b"text", **options)
        with pytest.raises(provec.BadSignatureError):
            key.verify(signature, b"next", **options)
        with pytest.raises(provec.BadSignatureError, match="its format is der"):
            key.verify(signature, b"text", format="raw", explain=True, **options)


@each_kind
def test_only_the_prepared_key_reads_a_table(kind, options):
    public, signature = kind(KEY).public_key(), kind(KEY).sign(b"text", **options)
    prepared = public.prepared()
    prepared._prepared = kind(NONCE).public_key().prepared()._prepared
    public.verify(signature, b"text", **options)
    with pytest.raises(provec.BadSignatureError):
        prepared.verify(signature, b"text", **options)
