/* Two field elements side by side, and the moves between sides. Nothing here depends on the prime.
 *
 * An element is ten limbs, of weights 2^(26i). Vector i holds limbs 2i and 2i + 1 of side 0 in
 * lanes 0 and 1, and those of side 1 in lanes 2 and 3. Comments write a pair as (side 0, side 1).
 *
 * A pair is tight if each limb is at most 2^27 + 2^22, and loose if each is at most 3 * 2^27.
 * Unless its comment says otherwise, a function takes tight pairs and gives a tight pair. Inputs
 * may be the same object, but the output must be none of them.
 *
 * The copy, the moves and the selection below take any limbs and change none. So way2.h uses
 * them too, with weights and bounds of its own. */
#ifndef PROVEC_FIELD_FE2_H
#define PROVEC_FIELD_FE2_H

#include "base/secret.h"
#include "base/vec_moves.h"

enum { FE2_PAIRS = 5, FE2_LIMBS = 10, FE2_LIMB_BITS = 26 };
#define FE2_LIMB_MASK ((UINT64_C(1) << FE2_LIMB_BITS) - 1)

typedef struct {
  vec pair[FE2_PAIRS];
} fe2;

static const fe2 FE2_ZERO = {{{0, 0, 0, 0}}};
static const fe2 FE2_ONE = {{{1, 0, 1, 0}}};

/* r = a. Compilers copy a struct in narrower pieces, which stalls the vector loads that follow. */
PV_INLINE void fe2_copy(fe2 *r, const fe2 *a) {
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = a->pair[i];
}

/* Defines a move of sides from the four lanes that each vector of the result takes. */
#define FE2_MOVE(name, ...)                                                                        \
  PV_INLINE void name(fe2 *r, const fe2 *a, const fe2 *b) {                                        \
    PV_UNROLL                                                                                      \
    for (int i = 0; i < FE2_PAIRS; i++)                                                            \
      r->pair[i] = FE2_SHUFFLE(a->pair[i], b->pair[i], __VA_ARGS__);                               \
  }
#define FE2_SHUFFLE(...) VEC_SHUFFLE(__VA_ARGS__)

/* fe2_takeIJ(r, a, b) sets r = (side I of a, side J of b). */
FE2_MOVE(fe2_take00, 0, 1, 4, 5)
FE2_MOVE(fe2_take01, 0, 1, 6, 7)
FE2_MOVE(fe2_take10, 2, 3, 4, 5)
FE2_MOVE(fe2_take11, 2, 3, 6, 7)

/* r = a if `bit` is 1, and b if it is 0. */
PV_INLINE void fe2_select(fe2 *r, uint64_t bit, const fe2 *a, const fe2 *b) {
  vec mask = vec_splat(mask_of_bit(bit));
  PV_UNROLL
  for (int i = 0; i < FE2_PAIRS; i++)
    r->pair[i] = vec_select(mask, a->pair[i], b->pair[i]);
}

#endif
