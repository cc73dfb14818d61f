//! Choosing how an operation is computed. All kernels give the same results, and the default is the
//! fastest that the tier has. `docs/api.md` lists the names.

use crate::error::{Error, Result, check};
use crate::ffi::{self, Text};

fn listed(name_at: impl Fn(usize) -> Text) -> impl Iterator<Item = Text> {
    (0..).map(name_at).take_while(|name| !name.is_null())
}

fn operation_named(name: &str) -> Result<Text> {
    let mut known = listed(|index| ffi::provec_operation_name(index));
    known.find(|known| known.as_str() == name).ok_or(Error::OperationUnknown)
}

fn kernels_of(operation: Text) -> impl Iterator<Item = Text> {
    listed(move |index| ffi::provec_kernel_name(operation, index))
}

/// The operations that have a choice of kernels.
pub fn operations() -> impl Iterator<Item = &'static str> {
    listed(|index| ffi::provec_operation_name(index)).map(Text::as_str)
}

/// The kernels of an operation, on any tier.
pub fn names(operation: &str) -> Result<impl Iterator<Item = &'static str> + use<>> {
    Ok(kernels_of(operation_named(operation)?).map(Text::as_str))
}

/// The kernel that an operation uses on the tier in use.
pub fn get(operation: &str) -> Result<&'static str> {
    let mut name = Text::NULL;
    check(ffi::provec_kernel_get(operation_named(operation)?, &mut name))?;
    Ok(name.as_str())
}

/// Switches an operation to a kernel for the whole process, or back with the name `default`.
pub fn set(operation: &str, name: &str) -> Result<()> {
    let operation = operation_named(operation)?;
    let mut known = kernels_of(operation).chain([Text::new(c"default")]);
    let kernel = known.find(|known| known.as_str() == name).ok_or(Error::KernelUnknown)?;
    check(ffi::provec_kernel_set(operation, kernel))
}
