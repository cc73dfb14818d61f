use core::fmt;
use core::str::FromStr;

use crate::error::{Error, Result, check};
use crate::ffi::{self, Text};

/// A set of instructions that the library may use. All tiers give the same results.
///
/// The first call picks the one that the environment variable `PROVEC_TIER` names, or else the
/// fastest that the machine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tier {
    /// Any 64-bit CPU.
    Portable,
    /// AVX2 and FMA.
    Avx2,
    /// AVX-512 F, VL and DQ too.
    Avx512,
    /// AVX-512 IFMA too.
    Ifma,
}

impl Tier {
    /// From slowest to fastest.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512, Self::Ifma];

    /// The tier in use.
    pub fn get() -> Result<Self> {
        let mut name = Text::NULL;
        check(ffi::provec_tier_get(&mut name))?;
        name.as_str().parse()
    }

    /// Switches the whole process to this tier. On failure the tier stays as it was.
    pub fn set(self) -> Result<()> {
        check(ffi::provec_tier_set(self.text()))
    }

    /// As `PROVEC_TIER` takes it.
    pub fn name(self) -> &'static str {
        self.text().as_str()
    }

    fn text(self) -> Text {
        ffi::provec_tier_name(self as usize)
    }
}

impl FromStr for Tier {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|tier| tier.name() == name).ok_or(Error::TierUnknown)
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
