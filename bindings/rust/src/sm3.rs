//! The hash SM3 (GB/T 32905).

use core::fmt;

use zeroize::ZeroizeOnDrop;

use crate::error::{check, output};
use crate::ffi::{self, Object};

const NO_FAILURE: &str = "SM3 fails only on a null pointer";

/// The digest of a whole message.
pub fn digest(message: &[u8]) -> [u8; 32] {
    // SAFETY: the length is that of the slice.
    output(|out| unsafe { ffi::provec_sm3(out, message.as_ptr().cast(), message.len()) })
        .expect(NO_FAILURE)
}

/// A hash in progress. A clone forks it, and dropping it wipes it.
#[derive(Clone)]
pub struct Sm3(ffi::Sm3State);

impl Sm3 {
    pub(crate) fn started_by(call: impl FnOnce(&mut ffi::Sm3State) -> ffi::Status) -> Self {
        let mut hash = Self(Object::zeroed());
        check(call(&mut hash.0)).expect(NO_FAILURE);
        hash
    }

    /// The hash of nothing yet.
    pub fn new() -> Self {
        Self::started_by(|state| ffi::provec_sm3_init(state))
    }

    /// Adds to the message.
    pub fn update(&mut self, data: &[u8]) -> &mut Self {
        // SAFETY: the length is that of the slice.
        check(unsafe { ffi::provec_sm3_update(&mut self.0, data.as_ptr().cast(), data.len()) })
            .expect(NO_FAILURE);
        self
    }

    /// Gives the digest, and leaves the hash as [`Sm3::new`] makes it.
    pub fn finalize_reset(&mut self) -> [u8; 32] {
        output(|out| ffi::provec_sm3_final(&mut self.0, out)).expect(NO_FAILURE)
    }

    /// Gives the digest.
    pub fn finalize(mut self) -> [u8; 32] {
        self.finalize_reset()
    }
}

impl Default for Sm3 {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Sm3 {
    fn drop(&mut self) {
        self.0.wipe();
    }
}

impl ZeroizeOnDrop for Sm3 {}

impl fmt::Debug for Sm3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sm3").finish_non_exhaustive()
    }
}
