use core::borrow::Borrow;
use core::ops::Range;

use super::{PrivateKey, PublicKey};
use crate::batch::{Packed, count, listed, run, verdicts};
use crate::{Result, Signature, curve, ffi};

curve::ecdh_batches! { one_key: provec_p256_key_ecdh_batch, many_keys: provec_p256_ecdh_batch }

impl PrivateKey {
    /// [`PrivateKey::sign_digest`] for each digest.
    pub fn sign_digest_batch(
        &self,
        digests: &[impl AsRef<[u8]>],
    ) -> impl ExactSizeIterator<Item = Result<Signature>> {
        let call = |part: Range<usize>, out, statuses| {
            let digests = listed(&digests[part.clone()], AsRef::as_ref);
            let (key, digests) = (&self.object, digests.as_ptr());
            // SAFETY: every array has a part's items.
            unsafe {
                ffi::provec_p256_key_sign_digest_batch(out, statuses, key, digests, part.len())
            }
        };
        run(digests.len(), call, Signature::from_bytes)
    }
}

impl PublicKey {
    /// [`PublicKey::verify_digest_vartime`] for each item.
    pub fn verify_digest_batch_vartime(
        &self,
        digests: &[impl AsRef<[u8]>],
        signatures: &[Signature],
    ) -> Result<impl ExactSizeIterator<Item = Result<()>>> {
        Ok(verdicts(count([digests.len(), signatures.len()])?, |part, statuses| {
            let signatures = signatures[part.clone()].as_ptr().cast();
            let digests = listed(&digests[part.clone()], AsRef::as_ref);
            // SAFETY: every array has a part's items, and a signature is just its 64 bytes.
            unsafe {
                ffi::provec_p256_key_verify_digest_batch_vartime(
                    statuses,
                    signatures,
                    &self.0,
                    digests.as_ptr(),
                    part.len(),
                )
            }
        }))
    }
}

/// [`PrivateKey::sign_digest`], with a key for each item.
pub fn sign_digest_batch(
    keys: &[impl Borrow<PrivateKey>],
    digests: &[impl AsRef<[u8]>],
) -> Result<impl ExactSizeIterator<Item = Result<Signature>>> {
    let call = |part: Range<usize>, out, statuses| {
        let mut packed = Packed::new();
        let keys = packed.fill(&keys[part.clone()], |key| key.borrow().as_bytes());
        let digests = listed(&digests[part.clone()], AsRef::as_ref);
        // SAFETY: every array has a part's items.
        unsafe {
            ffi::provec_p256_sign_digest_batch(out, statuses, keys, digests.as_ptr(), part.len())
        }
    };
    Ok(run(count([keys.len(), digests.len()])?, call, Signature::from_bytes))
}

/// [`PublicKey::verify_digest_vartime`], with a key for each item.
pub fn verify_digest_batch_vartime(
    keys: &[impl Borrow<PublicKey>],
    digests: &[impl AsRef<[u8]>],
    signatures: &[Signature],
) -> Result<impl ExactSizeIterator<Item = Result<()>>> {
    Ok(verdicts(count([keys.len(), digests.len(), signatures.len()])?, |part, statuses| {
        let signatures = signatures[part.clone()].as_ptr().cast();
        let keys = listed(&keys[part.clone()], |key| key.borrow().as_bytes());
        let digests = listed(&digests[part.clone()], AsRef::as_ref);
        // SAFETY: every array has a part's items, and a signature is just its 64 bytes.
        unsafe {
            ffi::provec_p256_verify_digest_batch_vartime(
                statuses,
                signatures,
                keys.as_ptr(),
                digests.as_ptr(),
                part.len(),
            )
        }
    }))
}
