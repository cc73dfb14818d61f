/// The module of a curve's arithmetic on points.
macro_rules! points {
    (
        decode: $decode:ident, mult: $mult:ident, base_mult: $base_mult:ident,
        double_mult: $double_mult:ident, mult_batch: $mult_batch:ident $(,)?
    ) => {
        pub mod point {
            //! Arithmetic on points, for protocols of your own.
            //!
            //! A point is in SEC1 form, compressed or not, and counts as public. The
            //! multiplications also take the point at infinity, as the single byte 00. A scalar is
            //! any 32 bytes, big-endian.

            use crate::error::{Result, output};
            use crate::{Point, batch, ffi};

            /// Validates a finite point, and gives it uncompressed.
            pub fn decode(point: &[u8]) -> Result<[u8; 65]> {
                // SAFETY: the length is that of the slice.
                output(|out| unsafe { ffi::$decode(out, point.as_ptr(), point.len()) })
            }

            /// `scalar` times `point`, in a time that does not depend on the scalar.
            pub fn mult(scalar: &[u8; 32], point: &[u8]) -> Result<Point> {
                // SAFETY: the length is that of the slice.
                Point::written_by(|out, len| unsafe {
                    ffi::$mult(out, len, scalar, point.as_ptr(), point.len())
                })
            }

            /// `scalar` times the generator, in a time that does not depend on the scalar.
            pub fn base_mult(scalar: &[u8; 32]) -> Result<Point> {
                Point::written_by(|out, len| ffi::$base_mult(out, len, scalar))
            }

            /// `u` times `p`, plus `v` times `q`. None of them may be secret.
            pub fn double_mult_vartime(
                u: &[u8; 32],
                p: &[u8],
                v: &[u8; 32],
                q: &[u8],
            ) -> Result<Point> {
                // SAFETY: the lengths are those of the slices.
                Point::written_by(|out, len| unsafe {
                    ffi::$double_mult(out, len, u, p.as_ptr(), p.len(), v, q.as_ptr(), q.len())
                })
            }

            /// [`mult`] for each item.
            pub fn mult_batch(
                scalars: &[[u8; 32]],
                points: &[impl AsRef<[u8]>],
            ) -> Result<impl ExactSizeIterator<Item = Result<Point>>> {
                let count = batch::count([scalars.len(), points.len()])?;
                let call = |part: core::ops::Range<usize>, out, statuses| {
                    let scalars = scalars[part.clone()].as_ptr().cast();
                    let points = batch::listed(&points[part.clone()], AsRef::as_ref);
                    let (mut lens, count) = ([0; batch::PART], part.len());
                    let (lens, points) = (lens.as_mut_ptr(), points.as_ptr());
                    // SAFETY: every array has a part's items.
                    unsafe { ffi::$mult_batch(out, lens, statuses, scalars, points, count) }
                };
                Ok(batch::run(count, call, Point::copied))
            }
        }
    };
}

pub(crate) use points;
