#[cfg(feature = "alloc")]
use {alloc::vec, alloc::vec::Vec, zeroize::Zeroizing};

use super::{PrivateKey, PublicKey};
use crate::error::{Result, check};
use crate::ffi;

/// In any layout, a ciphertext is at most this much longer than its message.
pub const MAX_OVERHEAD_BYTES: usize = 116;

/// How a ciphertext holds its point C1, its masked message C2 and its hash C3. It is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// 04, x, y, C3 and C2, as in the standard.
    C1C3C2 = 1,
    /// 04, x, y, C2 and C3.
    C1C2C3 = 2,
    /// x, y, C3 and C2.
    C1C3C2Bare = 3,
    /// x, y, C2 and C3.
    C1C2C3Bare = 4,
    /// `SEQUENCE { x, y, C3, C2 }`, as OpenSSL writes it.
    Der = 5,
}

/// The start of `buffer` that a call wrote. It gets the buffer, the length to set and the capacity.
pub(crate) fn written(
    buffer: &mut [u8],
    call: impl FnOnce(*mut u8, &mut usize, usize) -> ffi::Status,
) -> Result<&mut [u8]> {
    let mut len = 0;
    check(call(buffer.as_mut_ptr(), &mut len, buffer.len()))?;
    Ok(&mut buffer[..len])
}

#[cfg(feature = "alloc")]
fn in_vec(capacity: usize, write: impl FnOnce(&mut [u8]) -> Result<&mut [u8]>) -> Result<Vec<u8>> {
    let mut buffer = vec![0; capacity];
    let len = write(&mut buffer)?.len();
    buffer.truncate(len);
    Ok(buffer)
}

impl PublicKey {
    /// Encrypts a message, which must not be empty.
    #[cfg(feature = "alloc")]
    pub fn encrypt(&self, message: &[u8], layout: Layout) -> Result<Vec<u8>> {
        in_vec(message.len() + MAX_OVERHEAD_BYTES, |out| self.encrypt_into(out, message, layout))
    }

    /// Encrypts into the start of `buffer`, and gives that part. [`MAX_OVERHEAD_BYTES`] more than
    /// the message is enough. On failure the buffer is zeroed.
    pub fn encrypt_into<'a>(
        &self,
        buffer: &'a mut [u8],
        message: &[u8],
        layout: Layout,
    ) -> Result<&'a mut [u8]> {
        let (data, size) = (message.as_ptr().cast(), message.len());
        // SAFETY: the lengths are those of the slices, which cannot overlap.
        written(buffer, |out, len, capacity| unsafe {
            ffi::provec_sm2_key_encrypt(out, len, capacity, layout as _, &self.0, data, size)
        })
    }
}

impl PrivateKey {
    /// Decrypts a message, which is wiped when it is dropped.
    #[cfg(feature = "alloc")]
    pub fn decrypt(&self, ciphertext: &[u8], layout: Layout) -> Result<Zeroizing<Vec<u8>>> {
        in_vec(ciphertext.len(), |out| self.decrypt_into(out, ciphertext, layout))
            .map(Zeroizing::new)
    }

    /// Decrypts into the start of `buffer`, and gives that part. The ciphertext's length is enough.
    /// On failure the buffer is zeroed.
    pub fn decrypt_into<'a>(
        &self,
        buffer: &'a mut [u8],
        ciphertext: &[u8],
        layout: Layout,
    ) -> Result<&'a mut [u8]> {
        let (data, size) = (ciphertext.as_ptr(), ciphertext.len());
        // SAFETY: the lengths are those of the slices, which cannot overlap.
        written(buffer, |out, len, capacity| unsafe {
            ffi::provec_sm2_key_decrypt(out, len, capacity, layout as _, &self.object, data, size)
        })
    }
}

/// Rewrites a ciphertext in another layout. Without the key it cannot tell C2 from C3.
#[cfg(feature = "alloc")]
pub fn convert(ciphertext: &[u8], from: Layout, to: Layout) -> Result<Vec<u8>> {
    in_vec(ciphertext.len() + MAX_OVERHEAD_BYTES, |out| convert_into(out, ciphertext, from, to))
}

/// Rewrites a ciphertext into the start of `buffer`, which needs the room that encrypting would.
pub fn convert_into<'a>(
    buffer: &'a mut [u8],
    ciphertext: &[u8],
    from: Layout,
    to: Layout,
) -> Result<&'a mut [u8]> {
    let (data, size) = (ciphertext.as_ptr(), ciphertext.len());
    // SAFETY: the lengths are those of the slices, which cannot overlap.
    written(buffer, |out, len, capacity| unsafe {
        ffi::provec_sm2_convert(out, len, capacity, to as _, from as _, data, size)
    })
}
