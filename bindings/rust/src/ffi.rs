//! The part of `provec.h` that the crate calls. A test compiles these declarations against it.
//!
//! A call is `safe` if its types say all that it needs. The others need each pointer to have the
//! length, or the count of items, that is passed with it.

use core::ffi::{CStr, c_char, c_uint, c_void};
use core::marker::PhantomData;

pub type Status = c_uint;

pub const OK: Status = 0;

/// Null, or a string that lives as long as the program.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub const NULL: Self = Self(core::ptr::null());

    pub fn new(text: &'static CStr) -> Self {
        Self(text.as_ptr())
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// Empty if it is null.
    pub fn as_str(self) -> &'static str {
        if self.is_null() {
            return "";
        }
        // SAFETY: it came from `new`, or is one of the library's string literals.
        unsafe { CStr::from_ptr(self.0) }.to_str().expect("the library's strings are ASCII")
    }
}

#[repr(C)]
pub struct Bytes<'a> {
    data: *const u8,
    len: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { data: bytes.as_ptr(), len: bytes.len(), borrow: PhantomData }
    }
}

#[repr(C)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct P256Public {
    tag: [u8; 8],
    pub point: [u8; 65],
}

#[repr(C)]
#[derive(Clone)]
pub struct P256Private {
    tag: [u8; 8],
    secret: [u8; 32],
    pub public_key: P256Public,
}

#[repr(C)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sm2Public {
    tag: [u8; 8],
    pub point: [u8; 65],
    identity: [u8; 32],
}

#[repr(C)]
#[derive(Clone)]
pub struct Sm2Private {
    tag: [u8; 8],
    secret: [u8; 32],
    factor: [u8; 32],
    pub public_key: Sm2Public,
}

#[repr(C)]
#[derive(Clone)]
pub struct P256Prepared {
    tag: [u8; 8],
    pub public_key: P256Public,
    table: [[[u64; 8]; 32]; 44],
}

#[repr(C)]
#[derive(Clone)]
pub struct Sm2Prepared {
    tag: [u8; 8],
    pub public_key: Sm2Public,
    table: [[[u64; 8]; 32]; 44],
}

#[repr(C)]
#[derive(Clone)]
pub struct Sm3State {
    chain: [u32; 8],
    length: u64,
    block: [u8; 64],
}

#[repr(C)]
#[derive(Clone)]
pub struct Sm2Exchange {
    stage: u32,
    role: u32,
    secret: [u8; 32],
    identity: [u8; 32],
    ephemeral: [u8; 64],
}

/// A struct that the library fills.
///
/// # Safety
/// It must hold only integers.
pub unsafe trait Object: Sized {
    fn zeroed() -> Self {
        // SAFETY: zero is a value of every integer.
        unsafe { core::mem::zeroed() }
    }

    fn wipe(&mut self) {
        // SAFETY: the size is that of `self`, and zero is a value of every integer.
        unsafe { provec_wipe(core::ptr::from_mut(self).cast(), size_of::<Self>()) }
    }
}

macro_rules! objects {
    ($($name:ident),*) => {$(
        // SAFETY: each is defined above, from integers alone.
        unsafe impl Object for $name {}
    )*};
}

objects!(P256Public, P256Private, P256Prepared, Sm2Public, Sm2Private, Sm2Prepared);
objects!(Sm3State, Sm2Exchange);

unsafe extern "C" {
    fn provec_wipe(memory: *mut c_void, size: usize);
    pub safe fn provec_strerror(status: Status) -> Text;
    pub safe fn provec_tier_get(name: &mut Text) -> Status;
    pub safe fn provec_tier_set(name: Text) -> Status;
    pub safe fn provec_tier_name(index: usize) -> Text;
    pub safe fn provec_operation_name(index: usize) -> Text;
    pub safe fn provec_kernel_name(operation: Text, index: usize) -> Text;
    pub safe fn provec_kernel_get(operation: Text, name: &mut Text) -> Status;
    pub safe fn provec_kernel_set(operation: Text, name: Text) -> Status;
    pub safe fn provec_x25519_public_key(
        public_key: &mut [u8; 32],
        private_key: &[u8; 32],
    ) -> Status;
    pub safe fn provec_x25519(
        secret: &mut [u8; 32],
        private_key: &[u8; 32],
        peer_key: &[u8; 32],
    ) -> Status;
    pub fn provec_x25519_batch(
        secrets: *mut u8,
        statuses: *mut Status,
        private_keys: *const u8,
        peer_keys: *const u8,
        count: usize,
    ) -> Status;
    pub fn provec_x25519_public_key_batch(
        public_keys: *mut u8,
        private_keys: *const u8,
        count: usize,
    ) -> Status;
    pub fn provec_x25519_keygen_batch(
        private_keys: *mut u8,
        public_keys: *mut u8,
        count: usize,
    ) -> Status;
    pub safe fn provec_montgomery_mult(
        out: &mut [u8; 32],
        coefficient: &[u8; 32],
        scalar: &[u8; 32],
        u: &[u8; 32],
    ) -> Status;
    pub safe fn provec_x25519_keygen(
        private_key: &mut [u8; 32],
        public_key: &mut [u8; 32],
    ) -> Status;
    pub safe fn provec_p256_keygen(private_key: &mut [u8; 32], public_key: &mut [u8; 65])
    -> Status;
    pub safe fn provec_sm2_keygen(private_key: &mut [u8; 32], public_key: &mut [u8; 65]) -> Status;
    pub safe fn provec_x25519_check_public_key(public_key: &[u8; 32]) -> Status;
    pub safe fn provec_signature_to_der(
        der: &mut [u8; 72],
        der_len: &mut usize,
        signature: &[u8; 64],
    ) -> Status;
    pub fn provec_signature_from_der(
        signature: &mut [u8; 64],
        der: *const u8,
        der_len: usize,
    ) -> Status;
    pub safe fn provec_p256_normalize_s(out: &mut [u8; 64], signature: &[u8; 64]) -> Status;
    pub fn provec_sm3(digest: &mut [u8; 32], message: *const c_void, message_len: usize) -> Status;
    pub safe fn provec_sm3_init(state: &mut Sm3State) -> Status;
    pub fn provec_sm3_update(state: &mut Sm3State, data: *const c_void, data_len: usize) -> Status;
    pub safe fn provec_sm3_final(state: &mut Sm3State, digest: &mut [u8; 32]) -> Status;
    pub fn provec_sm2_convert(
        converted: *mut u8,
        converted_len: &mut usize,
        capacity: usize,
        to: c_uint,
        from: c_uint,
        ciphertext: *const u8,
        ciphertext_len: usize,
    ) -> Status;
    pub safe fn provec_sm2_exchange_confirm(
        exchange: &mut Sm2Exchange,
        peer_confirmation: &[u8; 32],
    ) -> Status;
    pub fn provec_hazardous_p256_sign_digest(
        signature: &mut [u8; 64],
        private_key: &[u8; 32],
        digest: *const u8,
        digest_len: usize,
        nonce: &[u8; 32],
    ) -> Status;
    pub safe fn provec_hazardous_sm2_sign_digest(
        signature: &mut [u8; 64],
        private_key: &[u8; 32],
        digest: &[u8; 32],
        nonce: &[u8; 32],
    ) -> Status;
    pub fn provec_hazardous_sm2_encrypt(
        ciphertext: *mut u8,
        ciphertext_len: &mut usize,
        capacity: usize,
        layout: c_uint,
        public_key: *const u8,
        public_key_len: usize,
        message: *const c_void,
        message_len: usize,
        nonce: &[u8; 32],
    ) -> Status;
    pub fn provec_hazardous_sm2_exchange_start(
        exchange: &mut Sm2Exchange,
        ephemeral_key: &mut [u8; 65],
        role: c_uint,
        private_key: &[u8; 32],
        id: *const c_void,
        id_len: usize,
        nonce: &[u8; 32],
    ) -> Status;
    pub fn provec_p256_decode_point(
        out: &mut [u8; 65],
        point: *const u8,
        point_len: usize,
    ) -> Status;
    pub fn provec_sm2_decode_point(
        out: &mut [u8; 65],
        point: *const u8,
        point_len: usize,
    ) -> Status;
    pub fn provec_p256_mult(
        out: &mut [u8; 65],
        out_len: &mut usize,
        scalar: &[u8; 32],
        point: *const u8,
        point_len: usize,
    ) -> Status;
    pub fn provec_sm2_mult(
        out: &mut [u8; 65],
        out_len: &mut usize,
        scalar: &[u8; 32],
        point: *const u8,
        point_len: usize,
    ) -> Status;
    pub safe fn provec_p256_base_mult(
        out: &mut [u8; 65],
        out_len: &mut usize,
        scalar: &[u8; 32],
    ) -> Status;
    pub safe fn provec_sm2_base_mult(
        out: &mut [u8; 65],
        out_len: &mut usize,
        scalar: &[u8; 32],
    ) -> Status;
    pub fn provec_p256_double_mult_vartime(
        out: &mut [u8; 65],
        out_len: &mut usize,
        u: &[u8; 32],
        p: *const u8,
        p_len: usize,
        v: &[u8; 32],
        q: *const u8,
        q_len: usize,
    ) -> Status;
    pub fn provec_sm2_double_mult_vartime(
        out: &mut [u8; 65],
        out_len: &mut usize,
        u: &[u8; 32],
        p: *const u8,
        p_len: usize,
        v: &[u8; 32],
        q: *const u8,
        q_len: usize,
    ) -> Status;
    pub fn provec_p256_ecdh_batch(
        secrets: *mut u8,
        statuses: *mut Status,
        private_keys: *const u8,
        peer_keys: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_ecdh_batch(
        secrets: *mut u8,
        statuses: *mut Status,
        private_keys: *const u8,
        peer_keys: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_p256_mult_batch(
        out: *mut u8,
        out_lens: *mut usize,
        statuses: *mut Status,
        scalars: *const u8,
        points: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_mult_batch(
        out: *mut u8,
        out_lens: *mut usize,
        statuses: *mut Status,
        scalars: *const u8,
        points: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_p256_sign_digest_batch(
        signatures: *mut u8,
        statuses: *mut Status,
        private_keys: *const u8,
        digests: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_sign_digest_batch(
        signatures: *mut u8,
        statuses: *mut Status,
        private_keys: *const u8,
        digests: *const u8,
        count: usize,
    ) -> Status;
    pub fn provec_p256_verify_digest_batch_vartime(
        statuses: *mut Status,
        signatures: *const u8,
        public_keys: *const Bytes,
        digests: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_verify_digest_batch_vartime(
        statuses: *mut Status,
        signatures: *const u8,
        public_keys: *const Bytes,
        digests: *const u8,
        count: usize,
    ) -> Status;
    pub fn provec_p256_public_init(
        key: &mut P256Public,
        public_key: *const u8,
        public_key_len: usize,
    ) -> Status;
    pub safe fn provec_p256_private_init(key: &mut P256Private, private_key: &[u8; 32]) -> Status;
    pub fn provec_sm2_public_init(
        key: &mut Sm2Public,
        public_key: *const u8,
        public_key_len: usize,
        id: *const c_void,
        id_len: usize,
    ) -> Status;
    pub fn provec_sm2_private_init(
        key: &mut Sm2Private,
        private_key: &[u8; 32],
        id: *const c_void,
        id_len: usize,
    ) -> Status;
    pub safe fn provec_p256_key_ecdh(
        secret: &mut [u8; 32],
        key: &P256Private,
        peer_key: &P256Public,
    ) -> Status;
    pub fn provec_p256_key_sign(
        signature: &mut [u8; 64],
        key: &P256Private,
        message: *const c_void,
        message_len: usize,
        hash: c_uint,
    ) -> Status;
    pub fn provec_p256_key_sign_digest(
        signature: &mut [u8; 64],
        key: &P256Private,
        digest: *const u8,
        digest_len: usize,
    ) -> Status;
    pub fn provec_p256_key_sign_digest_rfc6979(
        signature: &mut [u8; 64],
        key: &P256Private,
        digest: *const u8,
        digest_len: usize,
        hash: c_uint,
    ) -> Status;
    pub fn provec_p256_key_verify_vartime(
        signature: &[u8; 64],
        key: &P256Public,
        message: *const c_void,
        message_len: usize,
        hash: c_uint,
    ) -> Status;
    pub fn provec_p256_key_verify_digest_vartime(
        signature: &[u8; 64],
        key: &P256Public,
        digest: *const u8,
        digest_len: usize,
    ) -> Status;
    pub safe fn provec_sm2_key_ecdh(
        secret: &mut [u8; 32],
        key: &Sm2Private,
        peer_key: &Sm2Public,
    ) -> Status;
    pub fn provec_sm2_key_sign(
        signature: &mut [u8; 64],
        key: &Sm2Private,
        message: *const c_void,
        message_len: usize,
    ) -> Status;
    pub safe fn provec_sm2_key_sign_digest(
        signature: &mut [u8; 64],
        key: &Sm2Private,
        digest: &[u8; 32],
    ) -> Status;
    pub fn provec_sm2_key_verify_vartime(
        signature: &[u8; 64],
        key: &Sm2Public,
        message: *const c_void,
        message_len: usize,
    ) -> Status;
    pub safe fn provec_sm2_key_verify_digest_vartime(
        signature: &[u8; 64],
        key: &Sm2Public,
        digest: &[u8; 32],
    ) -> Status;
    pub safe fn provec_sm2_key_digest_init(state: &mut Sm3State, key: &Sm2Public) -> Status;
    pub fn provec_sm2_key_encrypt(
        ciphertext: *mut u8,
        ciphertext_len: &mut usize,
        capacity: usize,
        layout: c_uint,
        key: &Sm2Public,
        message: *const c_void,
        message_len: usize,
    ) -> Status;
    pub fn provec_sm2_key_decrypt(
        message: *mut u8,
        message_len: &mut usize,
        capacity: usize,
        layout: c_uint,
        key: &Sm2Private,
        ciphertext: *const u8,
        ciphertext_len: usize,
    ) -> Status;
    pub safe fn provec_sm2_key_exchange_start(
        exchange: &mut Sm2Exchange,
        ephemeral_key: &mut [u8; 65],
        role: c_uint,
        key: &Sm2Private,
    ) -> Status;
    pub fn provec_sm2_key_exchange_derive(
        exchange: &mut Sm2Exchange,
        key: *mut u8,
        key_len: usize,
        confirmation: &mut [u8; 32],
        peer_key: &Sm2Public,
        peer_ephemeral_key: *const u8,
        peer_ephemeral_key_len: usize,
    ) -> Status;
    pub fn provec_p256_key_ecdh_batch(
        secrets: *mut u8,
        statuses: *mut Status,
        key: &P256Private,
        peer_keys: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_p256_key_sign_digest_batch(
        signatures: *mut u8,
        statuses: *mut Status,
        key: &P256Private,
        digests: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_p256_key_verify_digest_batch_vartime(
        statuses: *mut Status,
        signatures: *const u8,
        key: &P256Public,
        digests: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_key_ecdh_batch(
        secrets: *mut u8,
        statuses: *mut Status,
        key: &Sm2Private,
        peer_keys: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_key_sign_batch(
        signatures: *mut u8,
        statuses: *mut Status,
        key: &Sm2Private,
        messages: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_key_sign_digest_batch(
        signatures: *mut u8,
        statuses: *mut Status,
        key: &Sm2Private,
        digests: *const u8,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_key_verify_batch_vartime(
        statuses: *mut Status,
        signatures: *const u8,
        key: &Sm2Public,
        messages: *const Bytes,
        count: usize,
    ) -> Status;
    pub fn provec_sm2_key_verify_digest_batch_vartime(
        statuses: *mut Status,
        signatures: *const u8,
        key: &Sm2Public,
        digests: *const u8,
        count: usize,
    ) -> Status;
    pub safe fn provec_p256_prepared_init(prepared: &mut P256Prepared, key: &P256Public) -> Status;
    pub safe fn provec_sm2_prepared_init(prepared: &mut Sm2Prepared, key: &Sm2Public) -> Status;
    pub fn provec_p256_prepared_verify_vartime(
        signature: &[u8; 64],
        key: &P256Prepared,
        message: *const c_void,
        message_len: usize,
        hash: c_uint,
    ) -> Status;
    pub fn provec_p256_prepared_verify_digest_vartime(
        signature: &[u8; 64],
        key: &P256Prepared,
        digest: *const u8,
        digest_len: usize,
    ) -> Status;
    pub fn provec_sm2_prepared_verify_vartime(
        signature: &[u8; 64],
        key: &Sm2Prepared,
        message: *const c_void,
        message_len: usize,
    ) -> Status;
    pub safe fn provec_sm2_prepared_verify_digest_vartime(
        signature: &[u8; 64],
        key: &Sm2Prepared,
        digest: &[u8; 32],
    ) -> Status;
}
