/* Runs both sides of an SM2 key exchange, with both confirmations. */
#include <provec.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(provec_status status) {
  if (status != PROVEC_OK) {
    fprintf(stderr, "exchange: %s\n", provec_strerror(status));
    exit(EXIT_FAILURE);
  }
}

typedef struct {
  /* What the other side knows or is sent. */
  const char *id;
  uint8_t public_key[PROVEC_PUBLIC_KEY_BYTES], ephemeral_key[PROVEC_PUBLIC_KEY_BYTES];
  uint8_t confirmation[PROVEC_SM2_CONFIRMATION_BYTES];
  /* What stays secret. */
  uint8_t private_key[PROVEC_PRIVATE_KEY_BYTES], key[16];
  provec_sm2_exchange exchange;
} side;

static void start(side *self, provec_sm2_role role) {
  check(provec_sm2_keygen(self->private_key, self->public_key));
  check(provec_sm2_exchange_start(&self->exchange, self->ephemeral_key, role, self->private_key,
                                  self->id, strlen(self->id)));
}

static void derive(side *self, const side *peer) {
  check(provec_sm2_exchange_derive(&self->exchange, self->key, sizeof self->key, self->confirmation,
                                   peer->public_key, sizeof peer->public_key, peer->ephemeral_key,
                                   sizeof peer->ephemeral_key, peer->id, strlen(peer->id)));
}

int main(void) {
  side client = {.id = "client"}, server = {.id = "server"};

  start(&client, PROVEC_SM2_INITIATOR);
  /* The client sends its ephemeral key. */
  start(&server, PROVEC_SM2_RESPONDER);
  derive(&server, &client);
  /* The server sends its ephemeral key and its confirmation. */
  derive(&client, &server);
  check(provec_sm2_exchange_confirm(&client.exchange, server.confirmation));
  /* The client sends its confirmation. */
  check(provec_sm2_exchange_confirm(&server.exchange, client.confirmation));

  printf("SM2: both sides confirmed a key of %zu bytes\n", sizeof client.key);
  provec_wipe(&client, sizeof client);
  provec_wipe(&server, sizeof server);
  return EXIT_SUCCESS;
}
