/* What the SM2 protocols share. */
#ifndef PROVEC_PROTOCOL_SM2_H
#define PROVEC_PROTOCOL_SM2_H

#include "hash/sm3.h"
#include "protocol/group.h"

sign_attempt pv_sm2_attempt;

/* Z, the hash that binds an ID to a valid public key. Checks the ID. */
provec_status pv_sm2_identity(uint8_t z[32], const uint8_t public_key[65], const uint8_t *id,
                              size_t id_len);

/* Bytes `at` to `at` + 31 of KDF(Z), for a multiple of 32 and a state that has absorbed Z. */
void pv_sm2_kdf_block(uint8_t block[32], const provec_sm3_state *z, size_t at);

#endif
