"""The exceptions of the package."""


class Error(Exception):
    """The base of them all, and itself a failure of the system: its randomness, or the tier."""


class InvalidKeyError(Error, ValueError):
    """A key or a key file is malformed, out of range, of another curve or not unlocked."""


class InvalidInputError(Error, ValueError):
    """An argument other than a key has a length or a value that the call does not take."""


class BadSignatureError(Error):
    """The signature is malformed, or does not match the key and the message."""


class DecryptionError(Error):
    """The ciphertext is malformed, or fails its check under this key."""


class ExchangeError(Error):
    """An SM2 key exchange failed, or its steps were taken out of order."""
