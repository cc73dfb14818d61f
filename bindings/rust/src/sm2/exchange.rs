use core::fmt;

use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{PrivateKey, PublicKey};
use crate::error::{Result, check, output};
use crate::ffi::{self, Object};

/// A side of a key exchange. The two must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The standard's user A.
    Initiator = 1,
    /// The standard's user B.
    Responder = 2,
}

/// One side of one key exchange (GB/T 32918.3). Dropping it wipes it.
///
/// Each side starts and sends its ephemeral key, derives and sends its confirmation, and confirms.
pub struct Exchange {
    state: ffi::Sm2Exchange,
    ephemeral_key: [u8; 65],
}

/// A key that the peer has not yet confirmed. It keeps the key's buffer borrowed, and wipes the key
/// if it is dropped.
#[must_use = "the key is wiped unless it is confirmed"]
pub struct Unconfirmed<'a> {
    state: &'a mut ffi::Sm2Exchange,
    key: &'a mut [u8],
    confirmation: [u8; 32],
}

impl Exchange {
    pub(crate) fn started_by(
        call: impl FnOnce(&mut ffi::Sm2Exchange, &mut [u8; 65]) -> ffi::Status,
    ) -> Result<Self> {
        let mut started = Self { state: Object::zeroed(), ephemeral_key: [0; 65] };
        check(call(&mut started.state, &mut started.ephemeral_key))?;
        // A move would leave the secret in `started`, which this way is wiped.
        Ok(Self { state: started.state.clone(), ephemeral_key: started.ephemeral_key })
    }

    /// Draws an ephemeral key.
    pub fn start(key: &PrivateKey, role: Role) -> Result<Self> {
        Self::started_by(|state, out| {
            ffi::provec_sm2_key_exchange_start(state, out, role as _, &key.object)
        })
    }

    /// What to send to the peer first.
    pub fn ephemeral_key(&self) -> &[u8; 65] {
        &self.ephemeral_key
    }

    /// Fills `key`, which must not be empty. An exchange serves once, even if this fails: a second
    /// try is [`Error::ExchangeOrder`](crate::Error::ExchangeOrder).
    pub fn derive<'a>(
        &'a mut self,
        key: &'a mut [u8],
        peer: &PublicKey,
        peer_ephemeral_key: &[u8],
    ) -> Result<Unconfirmed<'a>> {
        let (state, theirs) = (&mut self.state, peer_ephemeral_key);
        // SAFETY: the lengths are those of the slices, which cannot overlap.
        let confirmation = output(|out| unsafe {
            ffi::provec_sm2_key_exchange_derive(
                state,
                key.as_mut_ptr(),
                key.len(),
                out,
                &peer.0,
                theirs.as_ptr(),
                theirs.len(),
            )
        })?;
        Ok(Unconfirmed { state, key, confirmation })
    }
}

impl Unconfirmed<'_> {
    /// What to send to the peer next: S_A from the initiator, and S_B from the responder.
    pub fn confirmation(&self) -> &[u8; 32] {
        &self.confirmation
    }

    /// Checks that the peer holds the same key. If it does not, the key is wiped.
    pub fn confirm(self, peer_confirmation: &[u8; 32]) -> Result<()> {
        check(ffi::provec_sm2_exchange_confirm(self.state, peer_confirmation))?;
        self.skip_confirmation();
        Ok(())
    }

    /// Keeps the key unchecked, for a protocol that sends no confirmations.
    pub fn skip_confirmation(mut self) {
        self.key = &mut [];
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        self.state.wipe();
    }
}

impl Drop for Unconfirmed<'_> {
    fn drop(&mut self) {
        self.state.wipe();
        self.key.zeroize();
    }
}

impl ZeroizeOnDrop for Exchange {}

impl fmt::Debug for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exchange").finish_non_exhaustive()
    }
}

impl fmt::Debug for Unconfirmed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unconfirmed").finish_non_exhaustive()
    }
}
