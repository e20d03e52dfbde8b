/* Files that gzip, zstd or xz compressed.  */

#include "config.h"

#include "gcov-io/support/decompress.h"

#define ZLIB_CONST
#include <limits.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

enum
{
  /* Added to zlib's window size, this selects the gzip header.  */
  ZLIB_GZIP_HEADER = 16,
  /* xz -9 needs 65 MiB.  A file that asks for more than this is refused.  */
  XZ_MEMORY_LIMIT = 128 << 20,
  CHUNK_SIZE = 1 << 16
};

static const struct
{
  const char *name, *magic;
  size_t magic_size;
} kinds[] = { [COMPRESSION_GZIP] = { "gzip", "\x1f\x8b\x08", 3 },
              [COMPRESSION_ZSTD] = { "zstd", "\x28\xb5\x2f\xfd", 4 },
              [COMPRESSION_XZ] = { "xz", "\xfd\x37zXZ\0", 6 } };

struct decompressor
{
  enum compression kind;
  bool is_at_end; /* The latest step ended one of the joined files.  */
  /* Only the state of KIND is in use.  */
  z_stream gzip;
  ZSTD_DStream *zstd;
  lzma_stream xz;
};

enum compression
compression_of (const uint8_t *head, size_t size)
{
  for (size_t i = COMPRESSION_GZIP; i < ARRAY_SIZE (kinds); i++)
    if (size >= kinds[i].magic_size
        && memcmp (head, kinds[i].magic, kinds[i].magic_size) == 0)
      return i;
  return COMPRESSION_NONE;
}

static void
start_xz (struct decompressor *d)
{
  if (lzma_stream_decoder (&d->xz, XZ_MEMORY_LIMIT, 0) != LZMA_OK)
    xalloc_die ();
}

struct decompressor *
decompressor_new (enum compression kind)
{
  struct decompressor *d = xcalloc (1, sizeof *d);
  d->kind = kind;
  if (kind == COMPRESSION_XZ)
    start_xz (d);
  else if (kind == COMPRESSION_ZSTD
               ? !(d->zstd = ZSTD_createDStream ())
               : inflateInit2 (&d->gzip, MAX_WBITS + ZLIB_GZIP_HEADER) != Z_OK)
    xalloc_die ();
  return d;
}

void
decompressor_free (struct decompressor *d)
{
  if (!d)
    return;
  inflateEnd (&d->gzip);
  ZSTD_freeDStream (d->zstd);
  lzma_end (&d->xz);
  free (d);
}

static void
advance (struct decompress_buffers *buffers, size_t used, size_t made)
{
  buffers->in += used;
  buffers->in_size -= used;
  buffers->out += made;
  buffers->out_size -= made;
}

/* Each of these three makes one call to its library, and returns false if the
   data is damaged.  */

static bool
step_gzip (struct decompressor *d, struct decompress_buffers *buffers)
{
  z_stream *z = &d->gzip;
  if (d->is_at_end)
    inflateReset (z);
  z->next_in = buffers->in;
  z->avail_in = MIN (buffers->in_size, UINT_MAX);
  z->next_out = buffers->out;
  z->avail_out = MIN (buffers->out_size, UINT_MAX);
  int status = inflate (z, Z_NO_FLUSH);
  advance (buffers, z->next_in - buffers->in, z->next_out - buffers->out);
  d->is_at_end = status == Z_STREAM_END;
  return d->is_at_end || status == Z_OK || status == Z_BUF_ERROR;
}

static bool
step_zstd (struct decompressor *d, struct decompress_buffers *buffers)
{
  ZSTD_inBuffer in = { buffers->in, buffers->in_size, 0 };
  ZSTD_outBuffer out = { buffers->out, buffers->out_size, 0 };
  size_t status = ZSTD_decompressStream (d->zstd, &out, &in);
  advance (buffers, in.pos, out.pos);
  d->is_at_end = status == 0;
  return !ZSTD_isError (status);
}

static bool
step_xz (struct decompressor *d, struct decompress_buffers *buffers)
{
  lzma_stream *xz = &d->xz;
  if (d->is_at_end)
    start_xz (d);
  xz->next_in = buffers->in;
  xz->avail_in = buffers->in_size;
  xz->next_out = buffers->out;
  xz->avail_out = buffers->out_size;
  lzma_ret status = lzma_code (xz, LZMA_RUN);
  advance (buffers, xz->next_in - buffers->in, xz->next_out - buffers->out);
  d->is_at_end = status == LZMA_STREAM_END;
  return d->is_at_end || status == LZMA_OK || status == LZMA_BUF_ERROR;
}

bool
decompressor_step (struct decompressor *d, struct decompress_buffers *buffers,
                   struct diag *diag)
{
  /* A library may hold output back, so it is called even without input.  */
  while (buffers->out_size && (buffers->in_size || !d->is_at_end))
    {
      if (!(d->kind == COMPRESSION_GZIP   ? step_gzip (d, buffers)
            : d->kind == COMPRESSION_ZSTD ? step_zstd (d, buffers)
                                          : step_xz (d, buffers)))
        return diag_error (diag,
                           "it is compressed with %s, and damaged or packed "
                           "with too large a window; check it with %s -t",
                           kinds[d->kind].name, kinds[d->kind].name);
      if (!buffers->in_size)
        break;
    }
  return true;
}

bool
decompressor_check_end (const struct decompressor *d, struct diag *diag)
{
  return d->is_at_end
         || diag_error (diag,
                        "it is compressed with %s, and cut short; copy it "
                        "again, or recover its start with %s -dc",
                        kinds[d->kind].name, kinds[d->kind].name);
}

uint8_t *
decompress_all (const uint8_t *data, size_t size, size_t limit,
                size_t *result_size, struct diag *diag)
{
  struct decompressor *d = decompressor_new (compression_of (data, size));
  struct decompress_buffers buffers = { .in = data, .in_size = size };
  VEC (uint8_t) result = { 0 };
  bool ok = true;
  while (ok && buffers.out_size == 0)
    {
      VEC_RESERVE (&result, result.n + CHUNK_SIZE);
      buffers.out = result.items + result.n;
      buffers.out_size = CHUNK_SIZE;
      ok = decompressor_step (d, &buffers, diag);
      result.n += CHUNK_SIZE - buffers.out_size;
      if (ok && result.n > limit)
        ok = diag_error (diag,
                         "it decompresses to more than %zu bytes, which is "
                         "the limit; decompress it first",
                         limit);
    }
  if (!ok || !decompressor_check_end (d, diag))
    VEC_FINI (&result);
  decompressor_free (d);
  *result_size = result.n;
  return result.items;
}
