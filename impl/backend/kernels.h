/* Every kernel, one row each. The tables that calls go through, and the names that users choose
 * by, are both made from these lists.
 *
 *   slot       the place that the kernel fills
 *   contract   its type in contracts.h
 *   name       as provec_kernel_set knows it
 *   tiers      narrow: built for portable and for avx2, which the wide tiers use too
 *              portable: built for that tier alone
 *              avx2, avx512 or ifma: built for that tier, and used from it on
 *              none: it has no code of its own
 *   function   its symbol, without the curve and the tier
 *   width      its items
 *
 * The default of a slot is the last of its rows that the tier has. */
#ifndef PROVEC_BACKEND_KERNELS_H
#define PROVEC_BACKEND_KERNELS_H

typedef enum {
  PV_SLOT_LADDER,
  PV_SLOT_LADDER_BATCH,
  PV_SLOT_KEYGEN_BATCH,
  PV_SLOT_KEYGEN,
  PV_SLOT_ANY_CURVE,
  PV_SLOT_CHECK,
  PV_SLOT_DECOMPRESS,
  PV_SLOT_BASE_MULT,
  PV_SLOT_MULT,
  PV_SLOT_VERIFY,
  PV_SLOT_BASE_MULT_BATCH,
  PV_SLOT_MULT_BATCH,
  PV_SLOT_VERIFY_BATCH,
  PV_SLOT_DOUBLE_MULT,
  PV_SLOT_KEY_ROW,
  PV_SLOT_PREPARED,
  PV_SLOT_SM3,
  PV_SLOT_SHORT_SUM,
  PV_SLOT_COUNT
} pv_slot;

/* clang-format off */
#define PV_X25519_KERNELS(ROW) \
  /*  slot             contract     name                tiers     function           width */ \
  ROW(LADDER,          ladder,      "2way",             narrow,   two_way,           1) \
  ROW(LADDER,          ladder,      "4x2",              avx512,   four_by_two,       1) \
  ROW(LADDER,          ladder,      "4way",             narrow,   four_way,          1) \
  ROW(LADDER,          ladder,      "scalar",           portable, scalar_ladder,     1) \
  ROW(LADDER,          ladder,      "fma-4way",         avx2,     fma_four_way,      1) \
  ROW(LADDER,          ladder,      "ifma-4way",        ifma,     four_way,          1) \
  ROW(LADDER_BATCH,    ladder,      "4x1",              narrow,   ladder_batch,      4) \
  ROW(LADDER_BATCH,    ladder,      "scalar",           portable, scalar_ladder,     1) \
  ROW(LADDER_BATCH,    ladder,      "fma-4x1",          avx2,     fma_ladder_batch,  4) \
  ROW(LADDER_BATCH,    ladder,      "8x1",              avx512,   ladder_batch,      8) \
  ROW(LADDER_BATCH,    ladder,      "ifma-8x1",         ifma,     ladder_batch,      8) \
  ROW(KEYGEN_BATCH,    keygen,      "ladder",           none,     by_ladder,         1) \
  ROW(KEYGEN_BATCH,    keygen,      "edwards",          narrow,   edwards_batch,     4) \
  ROW(KEYGEN_BATCH,    keygen,      "edwards-scalar",   portable, scalar_edwards,    1) \
  ROW(KEYGEN_BATCH,    keygen,      "edwards-fma",      avx2,     fma_edwards_batch, 4) \
  ROW(KEYGEN_BATCH,    keygen,      "edwards-8x1",      avx512,   edwards_batch,     8) \
  ROW(KEYGEN_BATCH,    keygen,      "edwards-ifma-8x1", ifma,     edwards_batch,     8) \
  ROW(KEYGEN,          keygen,      "edwards",          narrow,   edwards,           1) \
  ROW(KEYGEN,          keygen,      "edwards-scalar",   portable, scalar_edwards,    1) \
  ROW(KEYGEN,          keygen,      "edwards-fma",      avx2,     fma_edwards,       1) \
  ROW(KEYGEN,          keygen,      "edwards-ifma",     ifma,     edwards,           1) \
  ROW(ANY_CURVE,       any_curve,   "4way",             narrow,   any_curve,         1) \
  ROW(ANY_CURVE,       any_curve,   "fma-4way",         avx2,     fma_any_curve,     1) \
  ROW(ANY_CURVE,       any_curve,   "ifma-4way",        ifma,     any_curve,         1)

/* P-256 and SM2 each have all of these. */
#define PV_CURVE_KERNELS(ROW) \
  ROW(CHECK,           check,       "lanes",            narrow,   check,             1) \
  ROW(CHECK,           check,       "ifma-lanes",       ifma,     check,             1) \
  ROW(DECOMPRESS,      decompress,  "lanes",            narrow,   decompress,        1) \
  ROW(DECOMPRESS,      decompress,  "ifma-lanes",       ifma,     decompress,        1) \
  ROW(BASE_MULT,       base_mult,   "table",            narrow,   table_mult,        1) \
  ROW(BASE_MULT,       base_mult,   "ifma-table",       ifma,     table_mult,        1) \
  ROW(MULT,            mult,        "coz",              narrow,   coz,               1) \
  ROW(MULT,            mult,        "hamburg",          narrow,   hamburg,           1) \
  ROW(MULT,            mult,        "ifma-hamburg",     ifma,     hamburg,           1) \
  ROW(VERIFY,          verify,      "jsf5",             narrow,   jsf5_verify,       1) \
  ROW(VERIFY,          verify,      "table",            narrow,   table_verify,      1) \
  ROW(VERIFY,          verify,      "ifma-table",       ifma,     table_verify,      1) \
  ROW(KEY_ROW,         key_row,     "lanes",            narrow,   key_row,           1) \
  ROW(KEY_ROW,         key_row,     "ifma-lanes",       ifma,     key_row,           1) \
  ROW(PREPARED,        prepared,    "tables",           narrow,   prepared_verify,   1) \
  ROW(PREPARED,        prepared,    "ifma-tables",      ifma,     prepared_verify,   1) \
  ROW(BASE_MULT_BATCH, base_mult,   "4x1",              narrow,   table_batch,       4) \
  ROW(BASE_MULT_BATCH, base_mult,   "8x1",              avx512,   table_batch,       8) \
  ROW(BASE_MULT_BATCH, base_mult,   "ifma-8x1",         ifma,     table_batch,       8) \
  ROW(MULT_BATCH,      mult,        "4x1",              narrow,   hamburg_batch,     4) \
  ROW(MULT_BATCH,      mult,        "8x1",              avx512,   hamburg_batch,     8) \
  ROW(MULT_BATCH,      mult,        "ifma-8x1",         ifma,     hamburg_batch,     8) \
  ROW(VERIFY_BATCH,    verify,      "4x1",              narrow,   verify_batch,      4) \
  ROW(VERIFY_BATCH,    verify,      "8x1",              avx512,   verify_batch,      8) \
  ROW(VERIFY_BATCH,    verify,      "ifma-8x1",         ifma,     verify_batch,      8) \
  ROW(DOUBLE_MULT,     double_mult, "jsf5",             narrow,   jsf5_sum,          1) \
  ROW(DOUBLE_MULT,     double_mult, "hamburg",          narrow,   hamburg_sum,       1) \
  ROW(DOUBLE_MULT,     double_mult, "ifma-hamburg",     ifma,     hamburg_sum,       1)

/* SM2 has these too, for its key exchange. */
#define PV_SM2_KERNELS(ROW) PV_CURVE_KERNELS(ROW) \
  ROW(SHORT_SUM,       short_sum,   "hamburg",          narrow,   hamburg_short,     1) \
  ROW(SHORT_SUM,       short_sum,   "ifma-hamburg",     ifma,     hamburg_short,     1)

#define PV_SM3_KERNELS(ROW) \
  ROW(SM3,             compress,    "8x1",              narrow,   lanes,             8) \
  ROW(SM3,             compress,    "avx512-8x1",       avx512,   lanes,             8)
/* clang-format on */

/* Each row has a number, by which a choice names it. */
#define PV_NUMBER(slot, tiers, function) PV_NUMBER_##slot##_##function##_##tiers
#define PV_ENUMERATE(slot, contract, name, tiers, function, width) PV_NUMBER(slot, tiers, function),
enum {
  PV_DEFAULT_KERNEL,
  PV_X25519_KERNELS(PV_ENUMERATE) PV_SM2_KERNELS(PV_ENUMERATE) PV_SM3_KERNELS(PV_ENUMERATE)
};

#endif
