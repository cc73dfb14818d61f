/* Clearing the registers. */
#ifndef PROVEC_BASE_REGISTERS_H
#define PROVEC_BASE_REGISTERS_H

/* Zeroes every register that a function need not preserve. */
void pv_clear_registers(void);

#endif
