//! X25519, P-256 and SM2 in vector C, behind safe types.
//!
//! The C is proved, and this crate is tested. `docs/rust.md` in the repository is its guide.
//!
//! ```
//! use provec::x25519::PrivateKey;
//!
//! let (alice, bob) = (PrivateKey::generate()?, PrivateKey::generate()?);
//! let secret = alice.diffie_hellman(bob.public_key())?;
//! assert_eq!(secret.as_bytes(), bob.diffie_hellman(alice.public_key())?.as_bytes());
//! # Ok::<(), provec::Error>(())
//! ```
//!
//! Give no secret to a function whose name ends in `_vartime`. The verifying traits of
//! [`signature`] call such functions.
//!
//! A function with `batch` in its name takes slices, and gives an iterator over a result for each
//! item. It computes 64 items at a time, as they are asked for. A failed item affects no other.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod batch;
mod curve;
mod error;
mod ffi;
pub mod hazardous;
pub mod kernel;
pub mod p256;
mod point;
mod secret;
mod signature_forms;
pub mod sm2;
pub mod sm3;
mod tier;
pub mod x25519;

pub use error::{Error, Result};
pub use point::Point;
pub use secret::SharedSecret;
pub use signature_forms::{DerSignature, Signature};
pub use tier::Tier;
pub use {signature, zeroize};
