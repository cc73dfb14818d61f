use core::fmt;

use crate::ffi;

/// The result of a call.
pub type Result<T> = core::result::Result<T, Error>;

macro_rules! errors {
    ($($(#[$doc:meta])* $name:ident = $status:literal,)*) => {
        /// Why a call failed. All but the last two are the statuses of `provec.h`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Error {
            $($(#[$doc])* $name = $status,)*
            /// A slice has the wrong length for a key, a signature or an SM2 digest.
            Length = -1,
            /// The slices of a batch differ in length.
            BatchLength = -2,
        }

        pub(crate) fn check(status: ffi::Status) -> Result<()> {
            match status {
                ffi::OK => Ok(()),
                $($status => Err(Error::$name),)*
                _ => unreachable!("provec.h has no status {status}"),
            }
        }
    };
}

errors! {
    /// A pointer is null. This crate passes none.
    Null = 1,
    /// `PROVEC_TIER` names no tier.
    TierUnknown = 2,
    /// This CPU cannot run that tier.
    TierUnsupported = 3,
    /// X25519: the peer's key has small order.
    ZeroSecret = 4,
    /// An item of a batch failed. This crate gives the error of each item instead.
    BatchItem = 5,
    /// A point does not start with 00, 02, 03 or 04.
    PointPrefix = 6,
    /// A point's length does not match its first byte.
    PointLength = 7,
    /// A coordinate is not below p.
    PointRange = 8,
    /// The point is not on the curve.
    PointOffCurve = 9,
    /// The point at infinity is not allowed here.
    PointInfinity = 10,
    /// The system gave no usable randomness.
    Random = 11,
    /// The private key is out of range.
    PrivateKey = 12,
    /// The nonce is out of range or must be drawn again.
    Nonce = 13,
    /// The signature does not verify.
    BadSignature = 14,
    /// The signature is not strict DER of two integers below 2^256.
    SignatureDer = 15,
    /// The digest has no bytes.
    DigestEmpty = 16,
    /// The hash is unknown.
    Hash = 17,
    /// The SM2 ID is longer than 8191 bytes.
    IdLength = 18,
    /// The SM2 plaintext is empty or too long.
    MessageLength = 19,
    /// The output buffer is too small.
    Capacity = 20,
    /// The layout is unknown.
    Layout = 21,
    /// The ciphertext is too short or too long.
    CiphertextLength = 22,
    /// The layout needs a first byte of 02, 03 or 04.
    CiphertextPrefix = 23,
    /// The ciphertext is not strict DER of x, y, C3 and C2.
    CiphertextDer = 24,
    /// C1 is not a point of the curve.
    CiphertextPoint = 25,
    /// The key or the layout is wrong, or the ciphertext was changed.
    Decrypt = 26,
    /// The role is unknown.
    Role = 27,
    /// The key to derive is empty or too long.
    KeyLength = 28,
    /// The exchange is not at that step.
    ExchangeOrder = 29,
    /// The shared point is the point at infinity.
    ExchangeInfinity = 30,
    /// The peer derived another key.
    Confirmation = 31,
    /// No operation has that name.
    OperationUnknown = 32,
    /// The operation has no kernel of that name.
    KernelUnknown = 33,
    /// The kernel needs a later tier.
    KernelTier = 34,
    /// A curve's coefficient is not below p.
    CoefficientRange = 35,
    /// A Montgomery curve's coefficient is 2 or -2.
    SingularCurve = 36,
    /// The digest does not have 20, 28, 32, 48 or 64 bytes.
    DigestLength = 37,
    /// A key object is not initialised. This crate makes none such.
    KeyObject = 38,
}

/// What a call writes to an array, if it succeeds.
pub(crate) fn output<const N: usize>(
    call: impl FnOnce(&mut [u8; N]) -> ffi::Status,
) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    check(call(&mut bytes)).map(|()| bytes)
}

pub(crate) fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    bytes.try_into().map_err(|_| Error::Length)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length => {
                "a signature has 64 bytes, and a private key, X25519 key or SM2 digest 32"
            }
            Self::BatchLength => "the slices of a batch differ in length",
            _ => ffi::provec_strerror(*self as ffi::Status).as_str(),
        })
    }
}

impl core::error::Error for Error {}

/// With the feature `alloc`, the error stays as the source.
impl From<Error> for signature::Error {
    #[cfg(feature = "alloc")]
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }

    #[cfg(not(feature = "alloc"))]
    fn from(_: Error) -> Self {
        Self::new()
    }
}
