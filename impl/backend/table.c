/* Finding the kernel in use. */
#include "backend/table.h"

int pv_choices[PV_SLOT_COUNT];

const pv_row *pv_pick(const pv_table *table, pv_slot slot, int tier) {
  int choice = pv_choice(slot);
  const pv_row *last = table->rows;
  for (const pv_row *row = table->rows; row < table->end; row++) {
    if (row->slot == slot && row->tiers >> tier & 1) {
      if (row->number == choice)
        return row;
      last = row;
    }
  }
  return last;
}
