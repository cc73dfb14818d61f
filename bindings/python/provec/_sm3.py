"""SM3 (GB/T 32905)."""

from threading import Lock

from ._native import Bytes, check, ffi, lib, new_bytes, new_secret, take


class SM3:
    """A hash in progress, with the interface of hashlib's objects."""

    name = "sm3"
    digest_size = 32
    block_size = 64

    def __init__(self, data: Bytes = b"") -> None:
        self._lock = Lock()  # C runs without the GIL
        self._state = new_secret("provec_sm3_state *")
        check(lib.provec_sm3_init(self._state))
        self.update(data)

    def update(self, data: Bytes, /) -> None:
        with self._lock, ffi.from_buffer("uint8_t[]", data) as buffer:
            check(lib.provec_sm3_update(self._state, buffer, len(buffer)))

    def copy(self) -> "SM3":
        fork = SM3()
        with self._lock:
            ffi.memmove(fork._state, self._state, ffi.sizeof("provec_sm3_state"))
        return fork

    __copy__ = copy

    def digest(self) -> bytes:
        """The digest of all the data so far. More may follow."""
        digest = new_bytes(self.digest_size)
        check(lib.provec_sm3_final(self.copy()._state, digest))
        return take(digest)

    def hexdigest(self) -> str:
        return self.digest().hex()
