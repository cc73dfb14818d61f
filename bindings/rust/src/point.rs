use core::fmt;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::error::{Result, check};
use crate::ffi;

/// The result of a multiplication on P-256 or SM2. It may be a secret, so dropping it wipes it.
#[derive(Clone)]
pub struct Point(Zeroizing<[u8; 65]>);

impl Point {
    pub(crate) fn copied(bytes: &[u8; 65]) -> Self {
        Self(Zeroizing::new(*bytes))
    }

    pub(crate) fn written_by(
        call: impl FnOnce(&mut [u8; 65], &mut usize) -> ffi::Status,
    ) -> Result<Self> {
        let mut bytes = Zeroizing::new([0; 65]);
        check(call(&mut bytes, &mut 0))?;
        Ok(Self::copied(&bytes))
    }

    /// Whether it is the point at infinity.
    pub fn is_infinity(&self) -> bool {
        self.0[0] == 0
    }

    /// In SEC1 form: 04, x and y, or the single byte 00 for infinity.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..if self.is_infinity() { 1 } else { 65 }]
    }
}

impl AsRef<[u8]> for Point {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl ZeroizeOnDrop for Point {}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Point").finish_non_exhaustive()
    }
}
