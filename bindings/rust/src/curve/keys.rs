/// The types of the keys. The curve's module gives them their ways in, and their signatures.
macro_rules! keys {
    (public: $public:ident, private: $private:ident, keygen: $keygen:ident, ecdh: $ecdh:ident $(,)?) => {
        /// A public key that has been validated: a finite point of the curve.
        #[derive(Clone, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct PublicKey(ffi::$public);

        /// A private key that has been validated, with its public key. Dropping it wipes it.
        #[derive(Clone)]
        pub struct PrivateKey {
            bytes: zeroize::Zeroizing<[u8; 32]>,
            object: ffi::$private,
        }

        impl PublicKey {
            fn of_object(object: &ffi::$public) -> &Self {
                // SAFETY: the type is transparent.
                unsafe { &*core::ptr::from_ref(object).cast() }
            }

            /// In SEC1's uncompressed form: 04, x and y.
            pub fn as_bytes(&self) -> &[u8; 65] {
                &self.0.point
            }

            /// In SEC1's compressed form: 02 or 03, and x.
            pub fn to_compressed(&self) -> [u8; 33] {
                let point = self.as_bytes();
                core::array::from_fn(|at| if at == 0 { 2 + point[64] % 2 } else { point[at] })
            }
        }

        impl PrivateKey {
            fn filled_by(
                bytes: &[u8; 32],
                init: impl FnOnce(&mut ffi::$private) -> ffi::Status,
            ) -> Result<Self> {
                let mut key =
                    Self { bytes: zeroize::Zeroizing::new(*bytes), object: Object::zeroed() };
                check(init(&mut key.object))?;
                Ok(key.clone()) // A move would leave the secret in `key`, which this way is wiped.
            }

            fn drawn(from_bytes: impl FnOnce(&[u8; 32]) -> Result<Self>) -> Result<Self> {
                let mut bytes = zeroize::Zeroizing::new([0; 32]);
                check(ffi::$keygen(&mut bytes, &mut [0; 65]))?;
                from_bytes(&bytes)
            }

            /// Draws a key from the system's randomness.
            pub fn generate() -> Result<Self> {
                Self::drawn(Self::from_bytes)
            }

            /// The secret itself, big-endian.
            pub fn as_bytes(&self) -> &[u8; 32] {
                &self.bytes
            }

            /// Its public key.
            pub fn public_key(&self) -> &PublicKey {
                PublicKey::of_object(&self.object.public_key)
            }

            /// Plain ECDH (SP 800-56A): the x-coordinate of the shared point.
            pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<crate::SharedSecret> {
                crate::SharedSecret::written_by(|out| ffi::$ecdh(out, &self.object, &peer.0))
            }
        }

        impl TryFrom<&[u8]> for PublicKey {
            type Error = crate::Error;

            fn try_from(bytes: &[u8]) -> Result<Self> {
                Self::from_bytes(bytes)
            }
        }

        impl TryFrom<&[u8]> for PrivateKey {
            type Error = crate::Error;

            fn try_from(bytes: &[u8]) -> Result<Self> {
                Self::from_bytes(crate::error::exactly(bytes)?)
            }
        }

        impl AsRef<[u8]> for PublicKey {
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }

        impl signature::Keypair for PrivateKey {
            type VerifyingKey = PublicKey;

            fn verifying_key(&self) -> PublicKey {
                self.public_key().clone()
            }
        }

        impl Drop for PrivateKey {
            fn drop(&mut self) {
                self.object.wipe();
            }
        }

        impl zeroize::ZeroizeOnDrop for PrivateKey {}

        impl core::fmt::Debug for PublicKey {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple("PublicKey").field(self.as_bytes()).finish()
            }
        }

        impl core::fmt::Debug for PrivateKey {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct("PrivateKey")
                    .field("public_key", self.public_key())
                    .finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use keys;
