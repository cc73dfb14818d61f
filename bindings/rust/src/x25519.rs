//! X25519 (RFC 7748).

use core::borrow::Borrow;
use core::fmt;
use core::ops::Range;

use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::batch::{self, PART, Packed};
use crate::error::{Error, Result, check, exactly};
use crate::{SharedSecret, ffi};

/// A public key. Any 32 bytes are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PublicKey([u8; 32]);

/// A private key, with its public key. Dropping it wipes it.
#[derive(Clone)]
pub struct PrivateKey {
    bytes: Zeroizing<[u8; 32]>,
    public_key: PublicKey,
}

impl PublicKey {
    /// From its little-endian bytes.
    pub const fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    /// Its little-endian bytes.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// [`Error::ZeroSecret`] if it has small order, so that Diffie-Hellman would refuse it.
    pub fn check(&self) -> Result<()> {
        check(ffi::provec_x25519_check_public_key(&self.0))
    }
}

impl PrivateKey {
    fn blank() -> Self {
        Self { bytes: Zeroizing::new([0; 32]), public_key: PublicKey([0; 32]) }
    }

    /// Draws a key from the system's randomness.
    pub fn generate() -> Result<Self> {
        let mut key = Self::blank();
        check(ffi::provec_x25519_keygen(&mut key.bytes, &mut key.public_key.0))?;
        Ok(key.clone()) // A move would leave the secret in `key`, which this way is wiped.
    }

    /// Any 32 bytes are a key. This derives the public key.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self> {
        let mut public_key = PublicKey([0; 32]);
        check(ffi::provec_x25519_public_key(&mut public_key.0, bytes))?;
        Ok(Self { bytes: Zeroizing::new(*bytes), public_key })
    }

    /// Draws `count` keys.
    pub fn generate_batch(count: usize) -> impl ExactSizeIterator<Item = Result<Self>> {
        let call = |part: Range<usize>, pairs: *mut u8, _| {
            let mut private = Zeroizing::new([[0u8; 32]; PART]);
            let mut public = [[0u8; 32]; PART];
            // SAFETY: both arrays have room for a part.
            let status = unsafe {
                ffi::provec_x25519_keygen_batch(
                    private.as_mut_ptr().cast(),
                    public.as_mut_ptr().cast(),
                    part.len(),
                )
            };
            // SAFETY: `run` gives room for 64 bytes an item, which nothing else uses meanwhile.
            let pairs = unsafe { &mut *pairs.cast::<[[[u8; 32]; 2]; PART]>() };
            for (at, pair) in pairs.iter_mut().enumerate() {
                pair[0].copy_from_slice(&private[at]);
                pair[1] = public[at];
            }
            status
        };
        batch::run(count, call, |pair: &[u8; 64]| {
            let mut key = Self::blank();
            key.bytes.copy_from_slice(&pair[..32]);
            key.public_key.0.copy_from_slice(&pair[32..]);
            key.clone()
        })
    }

    /// [`PrivateKey::from_bytes`] for each item.
    pub fn from_bytes_batch(keys: &[[u8; 32]]) -> impl ExactSizeIterator<Item = Result<Self>> {
        let call = |part: Range<usize>, out, _| {
            let keys = &keys[part];
            // SAFETY: `out` has room for a part, and the count is that of the slice.
            unsafe { ffi::provec_x25519_public_key_batch(out, keys.as_ptr().cast(), keys.len()) }
        };
        batch::run(keys.len(), call, PublicKey::from_bytes).zip(keys).map(|(public_key, bytes)| {
            public_key.map(|public_key| Self { bytes: Zeroizing::new(*bytes), public_key })
        })
    }

    /// The secret itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }

    /// Its public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public_key
    }

    /// Agrees on a secret with a peer. An all-zero one is [`Error::ZeroSecret`].
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret> {
        SharedSecret::written_by(|out| ffi::provec_x25519(out, &self.bytes, &peer.0))
    }

    /// [`PrivateKey::diffie_hellman`] with each peer.
    pub fn diffie_hellman_batch(
        &self,
        peers: &[impl Borrow<PublicKey>],
    ) -> impl ExactSizeIterator<Item = Result<SharedSecret>> {
        secrets(peers, move |part, packed| packed.fill(&peers[part], |_| self.as_bytes()))
    }
}

/// [`PrivateKey::diffie_hellman`], with a key and a peer for each item.
pub fn diffie_hellman_batch(
    keys: &[impl Borrow<PrivateKey>],
    peers: &[impl Borrow<PublicKey>],
) -> Result<impl ExactSizeIterator<Item = Result<SharedSecret>>> {
    batch::count([keys.len(), peers.len()])?;
    Ok(secrets(peers, |part, packed| packed.fill(&keys[part], |key| key.borrow().as_bytes())))
}

fn secrets(
    peers: &[impl Borrow<PublicKey>],
    pack_keys: impl Fn(Range<usize>, &mut Packed<32>) -> *const u8,
) -> impl ExactSizeIterator<Item = Result<SharedSecret>> {
    let call = move |part: Range<usize>, out, statuses| {
        let (mut keys, mut points) = (Packed::new(), Packed::new());
        let keys = pack_keys(part.clone(), &mut keys);
        let points = points.fill(&peers[part.clone()], |peer| peer.borrow().as_bytes());
        // SAFETY: every array has a part's items.
        unsafe { ffi::provec_x25519_batch(out, statuses, keys, points, part.len()) }
    };
    batch::run(peers.len(), call, SharedSecret::copied)
}

/// The u-coordinate of `scalar` times a point, on the Montgomery curve with the public coefficient
/// A modulo 2^255 - 19. All are little-endian. The scalar is not clamped, and infinity gives 0.
pub fn montgomery_mult(
    coefficient: &[u8; 32],
    scalar: &[u8; 32],
    u: &[u8; 32],
) -> Result<SharedSecret> {
    SharedSecret::written_by(|out| ffi::provec_montgomery_mult(out, coefficient, scalar, u))
}

impl TryFrom<&[u8]> for PublicKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self> {
        exactly(bytes).map(Self::from_bytes)
    }
}

impl TryFrom<&[u8]> for PrivateKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes(exactly(bytes)?)
    }
}

impl AsRef<[u8]> for PublicKey {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl ZeroizeOnDrop for PrivateKey {}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey").field("public_key", &self.public_key).finish_non_exhaustive()
    }
}
