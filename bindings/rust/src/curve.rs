//! What P-256 and SM2 have in common, as macros that each of their modules expands.

mod ecdh_batches;
mod keys;
mod points;
mod prepared;

pub(crate) use {ecdh_batches::ecdh_batches, keys::keys, points::points, prepared::prepared};
