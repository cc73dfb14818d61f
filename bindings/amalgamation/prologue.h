/* provec: X25519, P-256 and SM2 in vector C. SPDX-License-Identifier: Apache-2.0
 *
 * Written by `make amalgamation` from the folder impl/, which has the comments. Do not edit it.
 * This form of the library is tested, but the proofs are about impl/. Compile it on its own:
 *
 *     cc -O2 -c provec.c
 *
 * docs/vendoring.md names the flags that harden it further under Clang, and under GCC on ARM.
 */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif

#include "provec.h"

#pragma GCC diagnostic ignored "-Wpsabi"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunused-function"

/* For a function that one source file calls in another. The wipes of the stack count on such a call
 * staying a call, and on the caller knowing nothing of what it does. */
#ifdef __clang__
#define PV_APART static __attribute__((noinline, used))
/* Clang has no noipa, and would drop the calls of these two marks, which do nothing. */
static __attribute__((noinline, optnone)) _Bool pv_verdict(_Bool verdict);
static __attribute__((noinline, optnone)) void pv_publish(const void *memory, size_t size);
#else
#define PV_APART static __attribute__((noipa))
#endif
