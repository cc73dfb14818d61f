/* How kernels pass points and scalars of P-256 and SM2.
 *
 * A point is 65 bytes: 04, x and y for a finite point of the curve, with both coordinates below p,
 * and all zeros for infinity. A scalar is any 32 bytes, big-endian. */
#ifndef PROVEC_CURVE_POINT_FORM_H
#define PROVEC_CURVE_POINT_FORM_H

enum { POINT_BYTES = 65, COMPRESSED_POINT_BYTES = 33, POINT_UNCOMPRESSED = 4 };

#endif
