/* Times full TLS handshakes over buffers in memory. bench.py reads the lines.
 *
 * The server has the P-256 key and certificate in server.key and server.crt, which the client
 * verifies. All else is libssl's default, so a TLS 1.3 server also makes two tickets. */
#include "timing.h"

#include <openssl/ssl.h>

enum { SERVER, CLIENT, ENDS };
enum { HANDSHAKES_IN_A_TURN = 20 };

static const struct row {
  const char *name, *groups;
  int version;
} ROWS[] = {
    {"TLS 1.3, X25519", "X25519", TLS1_3_VERSION},
    {"TLS 1.3, P-256", "P-256", TLS1_3_VERSION},
    {"TLS 1.3, X25519MLKEM768", "X25519MLKEM768", TLS1_3_VERSION},
    {"TLS 1.2, X25519", "X25519:P-256", TLS1_2_VERSION},
    {"TLS 1.2, P-256", "P-256", TLS1_2_VERSION},
};

/* False if this OpenSSL lacks the group. */
static bool prepare(SSL_CTX *ends[ENDS], OSSL_LIB_CTX *library, struct row row) {
  bool known = true;
  for (int end = 0; end < ENDS; end++) {
    ends[end] = SSL_CTX_new_ex(library, NULL, TLS_method());
    REQUIRE(ends[end] && SSL_CTX_set_max_proto_version(ends[end], row.version));
    known = known && SSL_CTX_set1_groups_list(ends[end], row.groups);
  }
  REQUIRE(SSL_CTX_use_certificate_chain_file(ends[SERVER], "server.crt") == 1);
  REQUIRE(SSL_CTX_use_PrivateKey_file(ends[SERVER], "server.key", SSL_FILETYPE_PEM) == 1);
  REQUIRE(SSL_CTX_load_verify_file(ends[CLIENT], "server.crt") == 1);
  SSL_CTX_set_verify(ends[CLIENT], SSL_VERIFY_PEER, NULL);
  ERR_clear_error();
  return known;
}

/* Adds each end's time, from SSL_new to SSL_free. */
static void shake_hands(SSL_CTX *const contexts[ENDS], double seconds[ENDS]) {
  SSL *ends[ENDS];
  BIO *pipes[ENDS];
  bool done[ENDS] = {false, false};
  REQUIRE(BIO_new_bio_pair(&pipes[SERVER], 0, &pipes[CLIENT], 0));
  for (int end = 0; end < ENDS; end++) {
    seconds[end] -= now();
    ends[end] = SSL_new(contexts[end]);
    REQUIRE(ends[end] != NULL);
    SSL_set_bio(ends[end], pipes[end], pipes[end]);
    seconds[end] += now();
  }
  for (int end = CLIENT; !done[SERVER] || !done[CLIENT]; end = !end) {
    seconds[end] -= now();
    int result = end == SERVER ? SSL_accept(ends[end]) : SSL_connect(ends[end]);
    seconds[end] += now();
    done[end] = result == 1;
    REQUIRE(done[end] || SSL_get_error(ends[end], result) == SSL_ERROR_WANT_READ);
  }
  for (int end = 0; end < ENDS; end++) {
    REQUIRE(!SSL_session_reused(ends[end]));
    seconds[end] -= now();
    SSL_free(ends[end]);
    seconds[end] += now();
  }
}

static void time_row(SSL_CTX *contexts[SIDES][ENDS], const char *name, long turns) {
  for (long turn = 0; turn < turns; turn++) {
    double server[SIDES], both[SIDES];
    for (long side = turn; side < turn + SIDES; side++) {
      double seconds[ENDS] = {0, 0};
      for (int i = 0; i < HANDSHAKES_IN_A_TURN; i++)
        shake_hands(contexts[side % SIDES], seconds);
      server[side % SIDES] = seconds[SERVER];
      both[side % SIDES] = seconds[SERVER] + seconds[CLIENT];
    }
    print_turn(name, ", server", HANDSHAKES_IN_A_TURN, server);
    print_turn(name, ", both ends", HANDSHAKES_IN_A_TURN, both);
  }
}

int main(int argc, char **argv) {
  OSSL_LIB_CTX *libraries[SIDES];
  long turns = start_timing(libraries, argc, argv);
  for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
    SSL_CTX *contexts[SIDES][ENDS];
    bool known = prepare(contexts[WITHOUT], libraries[WITHOUT], ROWS[i]);
    REQUIRE(prepare(contexts[WITH], libraries[WITH], ROWS[i]) == known);
    if (known)
      time_row(contexts, ROWS[i].name, turns);
    for (int side = 0; side < SIDES; side++)
      for (int end = 0; end < ENDS; end++)
        SSL_CTX_free(contexts[side][end]);
  }
  return 0;
}
