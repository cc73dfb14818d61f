use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::error::{Result, check};
use crate::ffi;

/// What Diffie-Hellman gives. Pass it through a KDF before you use it as a key.
///
/// It is wiped when it is dropped. It has no `==`, whose time would depend on it.
pub struct SharedSecret(Zeroizing<[u8; 32]>);

impl SharedSecret {
    pub(crate) fn copied(bytes: &[u8; 32]) -> Self {
        Self(Zeroizing::new(*bytes))
    }

    pub(crate) fn written_by(call: impl FnOnce(&mut [u8; 32]) -> ffi::Status) -> Result<Self> {
        let mut bytes = Zeroizing::new([0; 32]);
        check(call(&mut bytes))?;
        Ok(Self::copied(&bytes))
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}
