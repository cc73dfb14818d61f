use crate::error::{Error, Result, check, exactly, output};
use crate::ffi;

/// A signature on P-256 or SM2: r and s, 32 big-endian bytes each. Verifying checks their range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Signature([u8; 64]);

/// A signature as DER's `SEQUENCE { INTEGER r, INTEGER s }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DerSignature {
    bytes: [u8; 72],
    len: usize,
}

impl Signature {
    pub(crate) fn written_by(call: impl FnOnce(&mut [u8; 64]) -> ffi::Status) -> Result<Self> {
        output(call).map(Self)
    }

    /// From r and s.
    pub const fn from_bytes(bytes: &[u8; 64]) -> Self {
        Self(*bytes)
    }

    /// r and s.
    pub const fn as_bytes(&self) -> &[u8; 64] {
        &self.0
    }

    /// Accepts only strict DER.
    pub fn from_der(der: &[u8]) -> Result<Self> {
        // SAFETY: the length is that of the slice.
        Self::written_by(|out| unsafe {
            ffi::provec_signature_from_der(out, der.as_ptr(), der.len())
        })
    }

    /// The form that OpenSSL and X.509 use.
    pub fn to_der(&self) -> DerSignature {
        let mut der = DerSignature { bytes: [0; 72], len: 0 };
        check(ffi::provec_signature_to_der(&mut der.bytes, &mut der.len, &self.0))
            .expect("any 64 bytes have a DER form");
        der
    }
}

impl DerSignature {
    /// 8 to 72 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl AsRef<[u8]> for DerSignature {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self> {
        exactly(bytes).map(Self::from_bytes)
    }
}

impl From<Signature> for [u8; 64] {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl signature::SignatureEncoding for Signature {
    type Repr = [u8; 64];
}
