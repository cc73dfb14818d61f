/* The table of X25519, and running its kernels. */
#define PV_CURVE x25519

#include "backend/x25519_table.h"

#include "backend/table.h"
#include "base/try.h"

PV_DEFINE_TABLE(PV_X25519_KERNELS);

static provec_status one_ladder(uint8_t out[32], const uint8_t key[32], const uint8_t u[32]) {
  int tier;
  TRY(pv_tier(&tier));
  PV_WITH_ROW(&pv_x25519_table, PV_SLOT_LADDER, tier) {
    PV_RUN(ladder)(out, key, u);
  }
  return PROVEC_OK;
}

static provec_status one_keygen(uint8_t out[32], const uint8_t key[32]) {
  int tier;
  TRY(pv_tier(&tier));
  PV_WITH_ROW(&pv_x25519_table, PV_SLOT_KEYGEN, tier) {
    PV_RUN(keygen)(out, key);
  }
  return PROVEC_OK;
}

provec_status pv_ladder_round(uint8_t *out, const uint8_t *keys, const uint8_t *us, size_t count) {
  int tier;
  TRY(pv_tier(&tier));
  PV_WITH_ROW(&pv_x25519_table, PV_SLOT_LADDER_BATCH, tier) {
    size_t at = 0;
    for (; pv_fills_lanes(row, at, count); at += row->width)
      PV_RUN(ladder)(out + 32 * at, keys + 32 * at, us + 32 * at);
    for (; at < count; at++)
      TRY(one_ladder(out + 32 * at, keys + 32 * at, us + 32 * at));
  }
  return PROVEC_OK;
}

provec_status pv_keygen_round(uint8_t *out, const uint8_t *keys, size_t count) {
  static const uint8_t base_points[PV_ROUND][32] = {{9}, {9}, {9}, {9}, {9}, {9}, {9}, {9}};
  if (pv_choice(PV_SLOT_KEYGEN_BATCH) == PV_NUMBER(KEYGEN_BATCH, none, by_ladder))
    return pv_ladder_round(out, keys, (const uint8_t *)base_points, count);
  int tier;
  TRY(pv_tier(&tier));
  PV_WITH_ROW(&pv_x25519_table, PV_SLOT_KEYGEN_BATCH, tier) {
    size_t at = 0;
    for (; pv_fills_lanes(row, at, count); at += row->width)
      PV_RUN(keygen)(out + 32 * at, keys + 32 * at);
    for (; at < count; at++)
      TRY(one_keygen(out + 32 * at, keys + 32 * at));
  }
  return PROVEC_OK;
}

provec_status pv_any_curve(uint8_t out[32], const uint8_t coefficient[32], const uint8_t scalar[32],
                           const uint8_t u[32]) {
  int tier;
  TRY(pv_tier(&tier));
  PV_WITH_ROW(&pv_x25519_table, PV_SLOT_ANY_CURVE, tier) {
    PV_RUN(any_curve)(out, coefficient, scalar, u);
  }
  return PROVEC_OK;
}
