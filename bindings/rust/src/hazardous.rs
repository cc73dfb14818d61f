//! Calls that take the caller's nonce, for known-answer tests only.
//!
//! A nonce that is repeated, biased or known in part gives away the private key or the message. It
//! is 32 big-endian bytes, from 1 to n - 1.

use crate::sm2::encryption::written;
use crate::{Result, Signature, ffi, p256, sm2};

/// [`p256::PrivateKey::sign_digest`], for a digest of any length but 0.
pub fn p256_sign_digest(
    key: &p256::PrivateKey,
    digest: &[u8],
    nonce: &[u8; 32],
) -> Result<Signature> {
    let (key, data, len) = (key.as_bytes(), digest.as_ptr(), digest.len());
    // SAFETY: the length is that of the slice.
    Signature::written_by(|out| unsafe {
        ffi::provec_hazardous_p256_sign_digest(out, key, data, len, nonce)
    })
}

/// [`sm2::PrivateKey::sign_digest`].
pub fn sm2_sign_digest(
    key: &sm2::PrivateKey,
    digest: &[u8; 32],
    nonce: &[u8; 32],
) -> Result<Signature> {
    Signature::written_by(|out| {
        ffi::provec_hazardous_sm2_sign_digest(out, key.as_bytes(), digest, nonce)
    })
}

/// [`sm2::PublicKey::encrypt_into`].
pub fn sm2_encrypt_into<'a>(
    key: &sm2::PublicKey,
    buffer: &'a mut [u8],
    message: &[u8],
    layout: sm2::Layout,
    nonce: &[u8; 32],
) -> Result<&'a mut [u8]> {
    let (point, data, size) = (key.as_bytes(), message.as_ptr().cast(), message.len());
    // SAFETY: the lengths are those of the slices, which cannot overlap.
    written(buffer, |out, len, capacity| unsafe {
        ffi::provec_hazardous_sm2_encrypt(
            out,
            len,
            capacity,
            layout as _,
            point.as_ptr(),
            point.len(),
            data,
            size,
            nonce,
        )
    })
}

/// [`sm2::Exchange::start`], from the bytes of a key and its ID.
pub fn sm2_exchange_start(
    key: &[u8; 32],
    id: &[u8],
    role: sm2::Role,
    nonce: &[u8; 32],
) -> Result<sm2::Exchange> {
    let (id, len) = (id.as_ptr().cast(), id.len());
    // SAFETY: the length is that of the slice.
    sm2::Exchange::started_by(|state, out| unsafe {
        ffi::provec_hazardous_sm2_exchange_start(state, out, role as _, key, id, len, nonce)
    })
}
