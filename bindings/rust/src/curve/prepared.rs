/// The type of a prepared key. The curve's module gives it its verifying.
macro_rules! prepared {
    (object: $object:ident, init: $init:ident $(,)?) => {
        /// A public key with a table of its multiples, 88 KiB in all. It verifies about three times
        /// as fast, and making it takes as long as some tens of verifications.
        #[derive(Clone)]
        #[repr(transparent)]
        pub struct PreparedKey(ffi::$object);

        impl PreparedKey {
            /// Makes the table on the stack.
            pub fn new(key: &PublicKey) -> Result<Self> {
                let mut prepared = Self(Object::zeroed());
                check(ffi::$init(&mut prepared.0, &key.0))?;
                Ok(prepared)
            }

            /// Makes the table on the heap, so a small stack will do.
            #[cfg(feature = "alloc")]
            pub fn boxed(key: &PublicKey) -> Result<alloc::boxed::Box<Self>> {
                let mut room = alloc::boxed::Box::<Self>::new_uninit();
                // SAFETY: it holds only integers, all of which are zeroed here.
                let mut prepared = unsafe {
                    room.as_mut_ptr().write_bytes(0, 1);
                    room.assume_init()
                };
                check(ffi::$init(&mut prepared.0, &key.0))?;
                Ok(prepared)
            }

            /// The key that it was made from.
            pub fn public_key(&self) -> &PublicKey {
                PublicKey::of_object(&self.0.public_key)
            }
        }

        impl core::fmt::Debug for PreparedKey {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple("PreparedKey").field(self.public_key()).finish()
            }
        }
    };
}

pub(crate) use prepared;
