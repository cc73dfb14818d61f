/// The batches of ECDH.
macro_rules! ecdh_batches {
    (one_key: $one_key:ident, many_keys: $many_keys:ident $(,)?) => {
        impl PrivateKey {
            /// [`PrivateKey::diffie_hellman`] with each peer.
            pub fn diffie_hellman_batch(
                &self,
                peers: &[impl Borrow<PublicKey>],
            ) -> impl ExactSizeIterator<Item = Result<crate::SharedSecret>> {
                let call = |part: Range<usize>, out, statuses| {
                    let peers = listed(&peers[part.clone()], |peer| peer.borrow().as_bytes());
                    // SAFETY: every array has a part's items.
                    unsafe {
                        ffi::$one_key(out, statuses, &self.object, peers.as_ptr(), part.len())
                    }
                };
                run(peers.len(), call, crate::SharedSecret::copied)
            }
        }

        /// [`PrivateKey::diffie_hellman`], with a key and a peer for each item.
        pub fn diffie_hellman_batch(
            keys: &[impl Borrow<PrivateKey>],
            peers: &[impl Borrow<PublicKey>],
        ) -> Result<impl ExactSizeIterator<Item = Result<crate::SharedSecret>>> {
            let call = |part: Range<usize>, out, statuses| {
                let mut packed = Packed::new();
                let keys = packed.fill(&keys[part.clone()], |key| key.borrow().as_bytes());
                let peers = listed(&peers[part.clone()], |peer| peer.borrow().as_bytes());
                // SAFETY: every array has a part's items.
                unsafe { ffi::$many_keys(out, statuses, keys, peers.as_ptr(), part.len()) }
            };
            Ok(run(count([keys.len(), peers.len()])?, call, crate::SharedSecret::copied))
        }
    };
}

pub(crate) use ecdh_batches;
