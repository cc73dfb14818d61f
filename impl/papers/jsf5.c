/* Table-driven, segmented JSF-5: each segment makes 32 columns from one word of each scalar. */
#include "papers/jsf5.h"

#include "base/compiler.h"
#include "generated/jsf5_table.h"

enum { SEGMENTS = 8, SEGMENT_COLUMNS = 32 };

/* The low end of what is left of both scalars. Each word is below 2^41, so no carry leaves it. */
typedef struct {
  uint64_t u, v;
} jsf5_window;

/* Takes one column off the window and gives its code. */
PV_INLINE int8_t jsf5_step_vartime(jsf5_window *window) {
  const jsf5_entry *entry = &JSF5_TABLE[8 * (window->u & 7) + (window->v & 7)];
  window->u = (window->u - (uint64_t)entry->du) >> 1;
  window->v = (window->v - (uint64_t)entry->dv) >> 1;
  return entry->code;
}

PV_INLINE void jsf5_segment_vartime(int8_t codes[SEGMENT_COLUMNS], jsf5_window *window) {
  for (int i = 0; i < SEGMENT_COLUMNS; i++)
    codes[i] = jsf5_step_vartime(window);
}

/* Bits 8 to 39 of scalar >> (32 * segment), in place. The window already holds the byte below. */
PV_INLINE uint64_t jsf5_refill(const uint8_t scalar[32], int segment) {
  uint64_t bits = 0;
  PV_UNROLL
  for (int i = 1; i <= 4; i++)
    if (4 * segment + i < 32)
      bits |= (uint64_t)scalar[31 - 4 * segment - i] << (8 * i);
  return bits;
}

void pv_jsf5_recode_vartime(int8_t codes[JSF5_COLUMNS], const uint8_t u[32], const uint8_t v[32]) {
  jsf5_window window = {u[31], v[31]};
  for (int segment = 0; segment < SEGMENTS; segment++, codes += SEGMENT_COLUMNS) {
    window.u += jsf5_refill(u, segment);
    window.v += jsf5_refill(v, segment);
    jsf5_segment_vartime(codes, &window);
  }
  *codes = jsf5_step_vartime(&window);
}
