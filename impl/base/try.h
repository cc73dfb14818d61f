/* Passing a failure on. */
#ifndef PROVEC_BASE_TRY_H
#define PROVEC_BASE_TRY_H

#include "provec.h"

/* Returns from the calling function unless a step gives PROVEC_OK. */
#define TRY(step)                                                                                  \
  do {                                                                                             \
    provec_status tried = (step);                                                                  \
    if (tried != PROVEC_OK)                                                                        \
      return tried;                                                                                \
  } while (0)

#endif
