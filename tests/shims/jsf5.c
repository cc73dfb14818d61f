/* JSF-5 recoding and its table. */
#include "papers/jsf5.h"

#include "generated/jsf5_table.h"
#include "shim.h"

SHIM void recode(int8_t *codes, const uint8_t *u, const uint8_t *v) {
  pv_jsf5_recode_vartime(codes, u, v);
}

SHIM void table_entry(int8_t *digits_and_code, size_t index) {
  digits_and_code[0] = JSF5_TABLE[index].du;
  digits_and_code[1] = JSF5_TABLE[index].dv;
  digits_and_code[2] = JSF5_TABLE[index].code;
}
