/* libxcrypt: make a salt and hash a phrase with each of several methods.  */

#include <stdio.h>

#include "crypt-port.h"

typedef void hash_function (const char *, size_t, const char *, size_t,
                            uint8_t *, size_t, void *, size_t);
typedef void salt_function (unsigned long, const uint8_t *, size_t, uint8_t *,
                            size_t);
hash_function crypt_bcrypt_rn, crypt_bsdicrypt_rn, crypt_descrypt_rn,
    crypt_md5crypt_rn, crypt_nt_rn, crypt_sha1crypt_rn, crypt_sha256crypt_rn;
salt_function gensalt_bcrypt_rn, gensalt_bsdicrypt_rn, gensalt_descrypt_rn,
    gensalt_md5crypt_rn, gensalt_sha256crypt_rn;

static void
hash (hash_function *method, const char *setting)
{
  static uint64_t scratch[ALG_SPECIFIC_SIZE / 8];
  uint8_t output[CRYPT_OUTPUT_SIZE] = "refused";
  method ("open sesame", 11, setting, strlen (setting), output, sizeof output,
          scratch, sizeof scratch);
  puts ((char *) output);
}

static void
salt_and_hash (salt_function *salt, unsigned long cost, hash_function *method)
{
  uint8_t setting[CRYPT_GENSALT_OUTPUT_SIZE] = "";
  salt (cost, (const uint8_t *) "not very random bytes", 16, setting,
        sizeof setting);
  hash (method, (char *) setting);
}

int
main (void)
{
  salt_and_hash (gensalt_descrypt_rn, 0, crypt_descrypt_rn);
  salt_and_hash (gensalt_bsdicrypt_rn, 7, crypt_bsdicrypt_rn);
  salt_and_hash (gensalt_md5crypt_rn, 0, crypt_md5crypt_rn);
  salt_and_hash (gensalt_sha256crypt_rn, 1000, crypt_sha256crypt_rn);
  salt_and_hash (gensalt_bcrypt_rn, 99, crypt_bcrypt_rn);
  hash (crypt_nt_rn, "$3$");
  hash (crypt_sha1crypt_rn, "$sha1$12$salt$");
  hash (crypt_sha256crypt_rn, "$5$rounds=x$salt");
  hash (crypt_descrypt_rn, "!!");
  return 0;
}
