use core::array;
use core::borrow::Borrow;
use core::ops::Range;

use super::{PrivateKey, PublicKey};
use crate::batch::{PART, Packed, count, listed, run, verdicts};
use crate::{Result, Signature, curve, ffi};

curve::ecdh_batches! { one_key: provec_sm2_key_ecdh_batch, many_keys: provec_sm2_ecdh_batch }

impl PrivateKey {
    /// [`PrivateKey::sign_message`] for each message.
    pub fn sign_message_batch(
        &self,
        messages: &[impl AsRef<[u8]>],
    ) -> impl ExactSizeIterator<Item = Result<Signature>> {
        let call = |part: Range<usize>, out, statuses| {
            let messages = listed(&messages[part.clone()], AsRef::as_ref);
            let (key, messages) = (&self.object, messages.as_ptr());
            // SAFETY: every array has a part's items.
            unsafe { ffi::provec_sm2_key_sign_batch(out, statuses, key, messages, part.len()) }
        };
        run(messages.len(), call, Signature::from_bytes)
    }

    /// [`PrivateKey::sign_digest`] for each digest.
    pub fn sign_digest_batch(
        &self,
        digests: &[[u8; 32]],
    ) -> impl ExactSizeIterator<Item = Result<Signature>> {
        let call = |part: Range<usize>, out, statuses| {
            let (key, digests) = (&self.object, digests[part.clone()].as_ptr().cast());
            // SAFETY: every array has a part's items.
            unsafe {
                ffi::provec_sm2_key_sign_digest_batch(out, statuses, key, digests, part.len())
            }
        };
        run(digests.len(), call, Signature::from_bytes)
    }
}

impl PublicKey {
    /// [`PublicKey::verify_message_vartime`] for each item.
    pub fn verify_message_batch_vartime(
        &self,
        messages: &[impl AsRef<[u8]>],
        signatures: &[Signature],
    ) -> Result<impl ExactSizeIterator<Item = Result<()>>> {
        Ok(verdicts(count([messages.len(), signatures.len()])?, |part, statuses| {
            let signatures = signatures[part.clone()].as_ptr().cast();
            let messages = listed(&messages[part.clone()], AsRef::as_ref);
            // SAFETY: every array has a part's items, and a signature is just its 64 bytes.
            unsafe {
                ffi::provec_sm2_key_verify_batch_vartime(
                    statuses,
                    signatures,
                    &self.0,
                    messages.as_ptr(),
                    part.len(),
                )
            }
        }))
    }

    /// [`PublicKey::verify_digest_vartime`] for each item.
    pub fn verify_digest_batch_vartime(
        &self,
        digests: &[[u8; 32]],
        signatures: &[Signature],
    ) -> Result<impl ExactSizeIterator<Item = Result<()>>> {
        Ok(verdicts(count([digests.len(), signatures.len()])?, |part, statuses| {
            let signatures = signatures[part.clone()].as_ptr().cast();
            let digests = digests[part.clone()].as_ptr().cast();
            // SAFETY: every array has a part's items, and a signature is just its 64 bytes.
            unsafe {
                ffi::provec_sm2_key_verify_digest_batch_vartime(
                    statuses,
                    signatures,
                    &self.0,
                    digests,
                    part.len(),
                )
            }
        }))
    }
}

/// [`PrivateKey::sign_message`], with a key for each item.
pub fn sign_message_batch(
    keys: &[impl Borrow<PrivateKey>],
    messages: &[impl AsRef<[u8]>],
) -> Result<impl ExactSizeIterator<Item = Result<Signature>>> {
    count([keys.len(), messages.len()])?;
    Ok(sign(keys, |at| keys[at].borrow().public_key().digest(messages[at].as_ref())))
}

/// [`PrivateKey::sign_digest`], with a key for each item.
pub fn sign_digest_batch(
    keys: &[impl Borrow<PrivateKey>],
    digests: &[[u8; 32]],
) -> Result<impl ExactSizeIterator<Item = Result<Signature>>> {
    count([keys.len(), digests.len()])?;
    Ok(sign(keys, |at| digests[at]))
}

/// [`PublicKey::verify_message_vartime`], with a key for each item.
pub fn verify_message_batch_vartime(
    keys: &[impl Borrow<PublicKey>],
    messages: &[impl AsRef<[u8]>],
    signatures: &[Signature],
) -> Result<impl ExactSizeIterator<Item = Result<()>>> {
    count([keys.len(), messages.len(), signatures.len()])?;
    Ok(verify_vartime(keys, |at| keys[at].borrow().digest(messages[at].as_ref()), signatures))
}

/// [`PublicKey::verify_digest_vartime`], with a key for each item.
pub fn verify_digest_batch_vartime(
    keys: &[impl Borrow<PublicKey>],
    digests: &[[u8; 32]],
    signatures: &[Signature],
) -> Result<impl ExactSizeIterator<Item = Result<()>>> {
    count([keys.len(), digests.len(), signatures.len()])?;
    Ok(verify_vartime(keys, |at| digests[at], signatures))
}

fn digests_of(mut part: Range<usize>, digest_at: impl Fn(usize) -> [u8; 32]) -> [[u8; 32]; PART] {
    array::from_fn(|_| part.next().map_or([0; 32], &digest_at))
}

fn sign(
    keys: &[impl Borrow<PrivateKey>],
    digest_at: impl Fn(usize) -> [u8; 32],
) -> impl ExactSizeIterator<Item = Result<Signature>> {
    let call = move |part: Range<usize>, out, statuses| {
        let digests = digests_of(part.clone(), &digest_at);
        let mut packed = Packed::new();
        let keys = packed.fill(&keys[part.clone()], |key| key.borrow().as_bytes());
        // SAFETY: every array has a part's items.
        unsafe {
            ffi::provec_sm2_sign_digest_batch(
                out,
                statuses,
                keys,
                digests.as_ptr().cast(),
                part.len(),
            )
        }
    };
    run(keys.len(), call, Signature::from_bytes)
}

fn verify_vartime(
    keys: &[impl Borrow<PublicKey>],
    digest_at: impl Fn(usize) -> [u8; 32],
    signatures: &[Signature],
) -> impl ExactSizeIterator<Item = Result<()>> {
    verdicts(keys.len(), move |part, statuses| {
        let signatures = signatures[part.clone()].as_ptr().cast();
        let keys = listed(&keys[part.clone()], |key| key.borrow().as_bytes());
        let digests = digests_of(part.clone(), &digest_at);
        // SAFETY: every array has a part's items, and a signature is just its 64 bytes.
        unsafe {
            ffi::provec_sm2_verify_digest_batch_vartime(
                statuses,
                signatures,
                keys.as_ptr(),
                digests.as_ptr().cast(),
                part.len(),
            )
        }
    })
}
