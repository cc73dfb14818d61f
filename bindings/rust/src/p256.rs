//! ECDH (SP 800-56A) and ECDSA (FIPS 186-5) on P-256.
//!
//! A digest has 20, 28, 32, 48 or 64 bytes, of which the leftmost 32 count. The traits of
//! [`signature`] hash a message with SHA-256.

use signature::hazmat::{PrehashSigner, PrehashVerifier};
use signature::{Signer, Verifier};

use crate::error::{Result, check};
use crate::ffi::{self, Object};
use crate::{Signature, curve};

mod batches;

pub use batches::{diffie_hellman_batch, sign_digest_batch, verify_digest_batch_vartime};

/// A hash of the SHA-2 family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hash {
    /// SHA-224.
    Sha224 = 1,
    /// SHA-256.
    Sha256 = 2,
    /// SHA-384.
    Sha384 = 3,
    /// SHA-512.
    Sha512 = 4,
}

curve::keys! {
    public: P256Public,
    private: P256Private,
    keygen: provec_p256_keygen,
    ecdh: provec_p256_key_ecdh,
}

curve::prepared! { object: P256Prepared, init: provec_p256_prepared_init }

curve::points! {
    decode: provec_p256_decode_point,
    mult: provec_p256_mult,
    base_mult: provec_p256_base_mult,
    double_mult: provec_p256_double_mult_vartime,
    mult_batch: provec_p256_mult_batch,
}

impl PublicKey {
    /// From a SEC1 point, compressed or not.
    pub fn from_bytes(point: &[u8]) -> Result<Self> {
        let mut key = Self(Object::zeroed());
        // SAFETY: the length is that of the slice.
        check(unsafe { ffi::provec_p256_public_init(&mut key.0, point.as_ptr(), point.len()) })?;
        Ok(key)
    }
}

impl PrivateKey {
    /// From a big-endian number of 1 to n - 1. This derives the public key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self> {
        Self::filled_by(bytes, |key| ffi::provec_p256_private_init(key, bytes))
    }

    /// Hashes a message, and signs it as [`PrivateKey::sign_digest`] does.
    pub fn sign_message(&self, message: &[u8], hash: Hash) -> Result<Signature> {
        let (data, len) = (message.as_ptr().cast(), message.len());
        // SAFETY: the length is that of the slice.
        Signature::written_by(|out| unsafe {
            ffi::provec_p256_key_sign(out, &self.object, data, len, hash as _)
        })
    }

    /// Signs with a hedged nonce: a hash of fresh randomness, the key and the digest.
    pub fn sign_digest(&self, digest: &[u8]) -> Result<Signature> {
        // SAFETY: the length is that of the slice.
        Signature::written_by(|out| unsafe {
            ffi::provec_p256_key_sign_digest(out, &self.object, digest.as_ptr(), digest.len())
        })
    }

    /// Signs with RFC 6979's deterministic nonce. Name the hash that made the digest.
    pub fn sign_digest_rfc6979(&self, digest: &[u8], hash: Hash) -> Result<Signature> {
        let (data, len) = (digest.as_ptr(), digest.len());
        // SAFETY: the length is that of the slice.
        Signature::written_by(|out| unsafe {
            ffi::provec_p256_key_sign_digest_rfc6979(out, &self.object, data, len, hash as _)
        })
    }
}

/// The signature with the smaller of s and n - s, for a verifier that wants the lower half.
pub fn normalize_s(signature: &Signature) -> Result<Signature> {
    Signature::written_by(|out| ffi::provec_p256_normalize_s(out, signature.as_bytes()))
}

impl Signer<Signature> for PrivateKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign_message(message, Hash::Sha256)?)
    }
}

impl PrehashSigner<Signature> for PrivateKey {
    fn sign_prehash(&self, digest: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign_digest(digest)?)
    }
}

macro_rules! verifying {
    ($key:ident, $of_message:ident, $of_digest:ident) => {
        impl $key {
            /// `Ok` only if the signature is valid for the message.
            pub fn verify_message_vartime(
                &self,
                message: &[u8],
                hash: Hash,
                signature: &Signature,
            ) -> Result<()> {
                let (signature, data) = (signature.as_bytes(), message.as_ptr().cast());
                // SAFETY: the length is that of the slice.
                check(unsafe {
                    ffi::$of_message(signature, &self.0, data, message.len(), hash as _)
                })
            }

            /// `Ok` only if the signature is valid for the digest.
            pub fn verify_digest_vartime(
                &self,
                digest: &[u8],
                signature: &Signature,
            ) -> Result<()> {
                let signature = signature.as_bytes();
                // SAFETY: the length is that of the slice.
                check(unsafe { ffi::$of_digest(signature, &self.0, digest.as_ptr(), digest.len()) })
            }
        }

        impl Verifier<Signature> for $key {
            fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
                Ok(self.verify_message_vartime(message, Hash::Sha256, signature)?)
            }
        }

        impl PrehashVerifier<Signature> for $key {
            fn verify_prehash(&self, hash: &[u8], signature: &Signature) -> signature::Result<()> {
                Ok(self.verify_digest_vartime(hash, signature)?)
            }
        }
    };
}

verifying!(PublicKey, provec_p256_key_verify_vartime, provec_p256_key_verify_digest_vartime);
verifying!(
    PreparedKey,
    provec_p256_prepared_verify_vartime,
    provec_p256_prepared_verify_digest_vartime
);
