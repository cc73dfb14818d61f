/* Choosing kernels by name. This file refers to no kernel, so it links none into a program. */
#include <stdbool.h>
#include <string.h>

#include "backend/table.h"
#include "base/try.h"

/* An operation is the name of one slot or more. The other slots offer no choice. */
static const char *const operations[PV_SLOT_COUNT] = {
    [PV_SLOT_LADDER] = "x25519",
    [PV_SLOT_LADDER_BATCH] = "x25519_batch",
    [PV_SLOT_KEYGEN_BATCH] = "x25519_keygen",
    [PV_SLOT_MULT] = "mult",
    [PV_SLOT_VERIFY] = "verify",
    [PV_SLOT_BASE_MULT_BATCH] = "batch",
    [PV_SLOT_MULT_BATCH] = "batch",
    [PV_SLOT_VERIFY_BATCH] = "batch",
    [PV_SLOT_DOUBLE_MULT] = "double_mult",
};

#define ROW(slot, contract, name, tiers, function, width)                                          \
  {PV_SLOT_##slot, PV_NUMBER(slot, tiers, function), PV_TIERS_##tiers, width, NULL},
static const pv_row rows[] = {PV_X25519_KERNELS(ROW) PV_SM2_KERNELS(ROW)};
static const pv_table every_kernel = {rows, rows + sizeof rows / sizeof *rows};

#define NAME(slot, contract, name, tiers, function, width)                                         \
  [PV_NUMBER(slot, tiers, function)] = (name),
static const char *const names[] = {PV_X25519_KERNELS(NAME) PV_SM2_KERNELS(NAME)};

static bool serves(int slot, const char *operation) {
  return operations[slot] && strcmp(operation, operations[slot]) == 0;
}

/* Gives the first slot of an operation. */
static provec_status find_slot(pv_slot *slot, const char *operation) {
  if (!operation)
    return PROVEC_ERR_NULL;
  for (*slot = 0; *slot < PV_SLOT_COUNT; ++*slot)
    if (serves((int)*slot, operation))
      return PROVEC_OK;
  return PROVEC_ERR_OPERATION_UNKNOWN;
}

/* Gives the number that a name stands for in a slot. */
static provec_status find_number(int *number, pv_slot slot, const char *name) {
  *number = PV_DEFAULT_KERNEL;
  if (strcmp(name, "default") == 0)
    return PROVEC_OK;
  for (const pv_row *row = rows; row < every_kernel.end; row++) {
    if (row->slot == slot && strcmp(name, names[row->number]) == 0) {
      int tier;
      TRY(pv_tier(&tier));
      *number = row->number;
      return row->tiers >> tier & 1 ? PROVEC_OK : PROVEC_ERR_KERNEL_TIER;
    }
  }
  return PROVEC_ERR_KERNEL_UNKNOWN;
}

const char *provec_operation_name(size_t index) {
  for (pv_slot slot = 0, first; slot < PV_SLOT_COUNT; slot++)
    if (find_slot(&first, operations[slot]) == PROVEC_OK && first == slot && index-- == 0)
      return operations[slot];
  return NULL;
}

const char *provec_kernel_name(const char *operation, size_t index) {
  pv_slot slot;
  if (find_slot(&slot, operation) == PROVEC_OK)
    for (const pv_row *row = rows; row < every_kernel.end; row++)
      if (row->slot == slot && index-- == 0)
        return names[row->number];
  return NULL;
}

provec_status provec_kernel_get(const char *operation, const char **name) {
  if (!name)
    return PROVEC_ERR_NULL;
  *name = NULL;
  pv_slot slot;
  int tier;
  TRY(find_slot(&slot, operation));
  TRY(pv_tier(&tier));
  *name = names[pv_pick(&every_kernel, slot, tier)->number];
  return PROVEC_OK;
}

provec_status provec_kernel_set(const char *operation, const char *name) {
  if (!name)
    return PROVEC_ERR_NULL;
  pv_slot slot;
  TRY(find_slot(&slot, operation));
  for (; slot < PV_SLOT_COUNT; slot++) {
    if (serves((int)slot, operation)) {
      int number;
      TRY(find_number(&number, slot, name));
      __atomic_store_n(&pv_choices[slot], number, __ATOMIC_RELAXED);
    }
  }
  return PROVEC_OK;
}
