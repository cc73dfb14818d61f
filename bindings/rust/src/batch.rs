//! Runs a batch in parts of a fixed size, so that it needs no heap.

use core::array;
use core::ops::Range;

use zeroize::Zeroizing;

use crate::error::{Error, Result, check};
use crate::ffi::{self, Bytes, Status};

/// The most items of a part. It is a multiple of every kernel's lanes.
pub const PART: usize = 64;

/// The length that all the slices of a batch have.
pub fn count<const N: usize>(lengths: [usize; N]) -> Result<usize> {
    let agree = lengths.iter().all(|&length| length == lengths[0]);
    if agree { Ok(lengths[0]) } else { Err(Error::BatchLength) }
}

/// `call` gets the items of a part, and room for the outputs and the statuses of `PART` items.
pub fn run<const N: usize, T>(
    count: usize,
    mut call: impl FnMut(Range<usize>, *mut u8, *mut Status) -> Status,
    finish: impl Fn(&[u8; N]) -> T,
) -> impl ExactSizeIterator<Item = Result<T>> {
    let mut outputs = Zeroizing::new([[0; N]; PART]);
    let mut statuses = [ffi::OK; PART];
    let mut part = 0..0;
    (0..count).map(move |item| {
        if !part.contains(&item) {
            part = item..item + PART.min(count - item);
            statuses.fill(ffi::OK);
            let status = call(part.clone(), outputs.as_mut_ptr().cast(), statuses.as_mut_ptr());
            if status != ffi::OK && status != Error::BatchItem as Status {
                statuses.fill(status);
            }
        }
        let at = item - part.start;
        check(statuses[at]).map(|()| finish(&outputs[at]))
    })
}

/// The same for verifying, which has no output.
pub fn verdicts(
    count: usize,
    mut call: impl FnMut(Range<usize>, *mut Status) -> Status,
) -> impl ExactSizeIterator<Item = Result<()>> {
    run::<0, ()>(count, move |part, _, statuses| call(part, statuses), |_| ())
}

/// An argument of any length for each item of a part, and empty ones after those.
pub fn listed<'a, T>(items: &'a [T], bytes: impl Fn(&'a T) -> &'a [u8]) -> [Bytes<'a>; PART] {
    array::from_fn(|at| Bytes::new(items.get(at).map_or(&[], &bytes)))
}

/// An argument of a fixed size for each item of a part, end to end.
pub struct Packed<const N: usize>(Zeroizing<[[u8; N]; PART]>);

impl<const N: usize> Packed<N> {
    pub fn new() -> Self {
        Self(Zeroizing::new([[0; N]; PART]))
    }

    /// In place, since a move would leave a copy of the secrets behind.
    pub fn fill<'a, T>(
        &mut self,
        items: &'a [T],
        bytes: impl Fn(&'a T) -> &'a [u8; N],
    ) -> *const u8 {
        for (slot, item) in self.0.iter_mut().zip(items) {
            slot.copy_from_slice(bytes(item));
        }
        self.0.as_ptr().cast()
    }
}
