"""Key files in the Python package: each is refused with our own error, or survives saving."""

import sys
import warnings

import atheris

with atheris.instrument_imports(include=["provec", "pyasn1"]):
    from support.package import provec


def try_file(data):
    """With no passphrase, an encrypted key has its scheme read, but no time goes into its KDF."""
    for curve in (None, "x25519", "p256", "sm2"):
        try:
            key = provec.load_key(data, curve=curve)
        except provec.InvalidKeyError:
            continue
        assert curve in (None, key.curve)
        assert provec.load_key(key.to_pem()) == key
        assert provec.load_key(key.to_jwk()) == key


if __name__ == "__main__":
    warnings.simplefilter("ignore", provec.CertificateWarning)
    atheris.Setup(sys.argv, try_file)
    atheris.Fuzz()
