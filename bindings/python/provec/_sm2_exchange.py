"""SM2 key exchange (GB/T 32918.3)."""

from threading import Lock
from typing import Any, Literal

from ._errors import ExchangeError
from ._keys import require_key
from ._native import Bytes, check, choose, exactly, lib, new_bytes, new_secret, sized, take
from ._sm2 import SM2PrivateKey, SM2PublicKey

Role = Literal["initiator", "responder"]

ROLES: dict[str, int] = {
    "initiator": lib.PROVEC_SM2_INITIATOR,
    "responder": lib.PROVEC_SM2_RESPONDER,
}
CONFIRMATION_BYTES: int = lib.PROVEC_SM2_CONFIRMATION_BYTES


class SM2Exchange:
    """One side of one exchange.

    Send `ephemeral_key`, call derive and send the confirmation that it gives, then call confirm.
    """

    ephemeral_key: SM2PublicKey

    def __init__(self, key: SM2PrivateKey, *, role: Role, id: Bytes) -> None:
        require_key(key, SM2PrivateKey)
        self._start(lib.provec_sm2_key_exchange_start, role, key._bound_to(id))

    def _start(self, function: Any, role: Role, *arguments: object) -> None:
        self._lock = Lock()  # C runs without the GIL, and the ephemeral key must serve only once
        self._state = new_secret("provec_sm2_exchange *")
        point, number = new_bytes(lib.PROVEC_POINT_BYTES), choose(ROLES, role, "role")
        check(function(self._state, point, number, *arguments))
        self.ephemeral_key = SM2PublicKey(take(point))

    def derive(
        self, peer: SM2PublicKey, peer_ephemeral: SM2PublicKey, *, peer_id: Bytes, length: int
    ) -> tuple[bytes, bytes]:
        """A key of `length` bytes, and the confirmation to send: S_A or S_B, by role."""
        require_key(peer, SM2PublicKey)
        require_key(peer_ephemeral, SM2PublicKey)
        if not 0 < length <= lib.PROVEC_SM2_MAX_MESSAGE_BYTES:
            check(lib.PROVEC_ERR_KEY_LENGTH)
        key, confirmation = new_bytes(length), new_bytes(CONFIRMATION_BYTES)
        theirs = (peer._bound_to(peer_id), *sized(peer_ephemeral.to_bytes()))
        derive = lib.provec_sm2_key_exchange_derive
        with self._lock:
            check(derive(self._state, key, length, confirmation, *theirs))
        return take(key), take(confirmation)

    def confirm(self, peer_confirmation: Bytes) -> None:
        """Raise ExchangeError unless the peer derived the same key. On failure, discard it."""
        theirs = exactly(CONFIRMATION_BYTES, peer_confirmation, "a confirmation", ExchangeError)
        with self._lock:
            check(lib.provec_sm2_exchange_confirm(self._state, theirs))
