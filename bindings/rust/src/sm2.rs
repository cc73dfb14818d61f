//! SM2's signatures, encryption and key exchange (GB/T 32918), and plain ECDH on its curve.
//!
//! A key is bound to an ID, which signatures and key exchanges use, and both sides must agree on it.
//! It is [`DEFAULT_ID`] unless the key comes from a function that ends in `_with_id`. What is signed
//! is the digest e = SM3(Z || message), where Z is a hash of the ID and the public key.

use signature::hazmat::{PrehashSigner, PrehashVerifier};
use signature::{Signer, Verifier};

use crate::error::{Result, check, exactly};
use crate::ffi::{self, Object};
use crate::sm3::Sm3;
use crate::{Signature, curve};

mod batches;
pub(crate) mod encryption;
mod exchange;

pub use batches::{
    diffie_hellman_batch, sign_digest_batch, sign_message_batch, verify_digest_batch_vartime,
    verify_message_batch_vartime,
};
#[cfg(feature = "alloc")]
pub use encryption::convert;
pub use encryption::{Layout, MAX_OVERHEAD_BYTES, convert_into};
pub use exchange::{Exchange, Role, Unconfirmed};

/// The ID that the standard gives for want of another.
pub const DEFAULT_ID: &[u8] = b"1234567812345678";

curve::keys! {
    public: Sm2Public,
    private: Sm2Private,
    keygen: provec_sm2_keygen,
    ecdh: provec_sm2_key_ecdh,
}

curve::prepared! { object: Sm2Prepared, init: provec_sm2_prepared_init }

curve::points! {
    decode: provec_sm2_decode_point,
    mult: provec_sm2_mult,
    base_mult: provec_sm2_base_mult,
    double_mult: provec_sm2_double_mult_vartime,
    mult_batch: provec_sm2_mult_batch,
}

impl PublicKey {
    /// From a SEC1 point, compressed or not.
    pub fn from_bytes(point: &[u8]) -> Result<Self> {
        Self::from_bytes_with_id(point, DEFAULT_ID)
    }

    /// The same, for an ID of 0 to 8191 bytes.
    pub fn from_bytes_with_id(point: &[u8], id: &[u8]) -> Result<Self> {
        let mut key = Self(Object::zeroed());
        // SAFETY: the lengths are those of the slices.
        check(unsafe {
            ffi::provec_sm2_public_init(
                &mut key.0,
                point.as_ptr(),
                point.len(),
                id.as_ptr().cast(),
                id.len(),
            )
        })?;
        Ok(key)
    }

    /// The digest e of a whole message.
    pub fn digest(&self, message: &[u8]) -> [u8; 32] {
        self.start_digest().update(message).finalize_reset()
    }

    /// A hash that gives e, once it has been fed the message.
    pub fn start_digest(&self) -> Sm3 {
        Sm3::started_by(|state| ffi::provec_sm2_key_digest_init(state, &self.0))
    }
}

impl PrivateKey {
    /// [`PrivateKey::generate`], for an ID of 0 to 8191 bytes.
    pub fn generate_with_id(id: &[u8]) -> Result<Self> {
        Self::drawn(|bytes| Self::from_bytes_with_id(bytes, id))
    }

    /// From a big-endian number of 1 to n - 2. This derives the public key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self> {
        Self::from_bytes_with_id(bytes, DEFAULT_ID)
    }

    /// The same, for an ID of 0 to 8191 bytes.
    pub fn from_bytes_with_id(bytes: &[u8; 32], id: &[u8]) -> Result<Self> {
        // SAFETY: the length is that of the slice.
        Self::filled_by(bytes, |key| unsafe {
            ffi::provec_sm2_private_init(key, bytes, id.as_ptr().cast(), id.len())
        })
    }

    /// Signs a message, with a hedged nonce.
    pub fn sign_message(&self, message: &[u8]) -> Result<Signature> {
        // SAFETY: the length is that of the slice.
        Signature::written_by(|out| unsafe {
            ffi::provec_sm2_key_sign(out, &self.object, message.as_ptr().cast(), message.len())
        })
    }

    /// Signs the digest e, with a hedged nonce.
    pub fn sign_digest(&self, digest: &[u8; 32]) -> Result<Signature> {
        Signature::written_by(|out| ffi::provec_sm2_key_sign_digest(out, &self.object, digest))
    }
}

impl Signer<Signature> for PrivateKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign_message(message)?)
    }
}

impl PrehashSigner<Signature> for PrivateKey {
    fn sign_prehash(&self, digest: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign_digest(exactly(digest)?)?)
    }
}

macro_rules! verifying {
    ($key:ident, $of_message:ident, $of_digest:ident) => {
        impl $key {
            /// `Ok` only if the signature is valid for the message and this key's ID.
            pub fn verify_message_vartime(
                &self,
                message: &[u8],
                signature: &Signature,
            ) -> Result<()> {
                let (signature, data) = (signature.as_bytes(), message.as_ptr().cast());
                // SAFETY: the length is that of the slice.
                check(unsafe { ffi::$of_message(signature, &self.0, data, message.len()) })
            }

            /// `Ok` only if the signature is valid for the digest e.
            pub fn verify_digest_vartime(
                &self,
                digest: &[u8; 32],
                signature: &Signature,
            ) -> Result<()> {
                check(ffi::$of_digest(signature.as_bytes(), &self.0, digest))
            }
        }

        impl Verifier<Signature> for $key {
            fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
                Ok(self.verify_message_vartime(message, signature)?)
            }
        }

        impl PrehashVerifier<Signature> for $key {
            fn verify_prehash(&self, hash: &[u8], signature: &Signature) -> signature::Result<()> {
                Ok(self.verify_digest_vartime(exactly(hash)?, signature)?)
            }
        }
    };
}

verifying!(PublicKey, provec_sm2_key_verify_vartime, provec_sm2_key_verify_digest_vartime);
verifying!(
    PreparedKey,
    provec_sm2_prepared_verify_vartime,
    provec_sm2_prepared_verify_digest_vartime
);
