/* An image: an ELF file or a memory dump, with its code and symbols.  Once
   open it does not change, so threads may share it.  */

#ifndef ETM2GCDA_IMAGE_IMAGE_H
#define ETM2GCDA_IMAGE_IMAGE_H

#include <pthread.h>

#include "etm2gcda/arch/insn.h"
#include "etm2gcda/image/elf-file.h"
#include "etm2gcda/image/symbols.h"

enum
{
  BUILD_ID_MAX = 64
};

/* What tells one build from another.  */
struct image_id
{
  uint8_t build_id[BUILD_ID_MAX];
  size_t build_id_size; /* This is 0 if there is no build ID.  */
  /* A hash of the code and its addresses; 0 if that is unknown.  */
  uint64_t code_hash;
};

enum image_kind
{
  IMAGE_ELF,
  IMAGE_FLAT,
  /* A capture names the file, but it was not found.  It has no bytes, and its
     link addresses are file offsets.  */
  IMAGE_MISSING
};

enum core_profile
{
  CORE_UNKNOWN,
  CORE_A,
  CORE_R,
  CORE_M
};

/* Bytes that the image puts in memory.  */
struct image_segment
{
  uint64_t link_addr, size, file_offset;
  const uint8_t *bytes;
  bool executable;
  /* How many bytes come before its first section.  Linkers put the file's
     headers there, but they are not written to flash.  */
  uint64_t header_size;
};

struct image
{
  enum image_kind kind;
  char *path;
  char *name; /* What to call it if PATH would mean nothing; or NULL.  */
  struct image_id id;
  /* Why a file that was found for a missing image would not do; or NULL.  */
  char *why_missing;
  /* The segments are ascending and disjoint.  */
  VEC (struct image_segment) segments;

  /* Only an ELF file has these; in other images they are zeros.  */
  unsigned machine;  /* EM_AARCH64, EM_ARM or any other.  */
  unsigned elf_type; /* ET_EXEC, ET_DYN...  */
  bool big_endian;   /* Data is big-endian.  Code in SEGMENTS never is.  */
  enum core_profile core_profile; /* This comes from .ARM.attributes.  */
  unsigned cpu_arch;              /* The Tag_CPU_arch of those attributes.  */
  /* libelf's handle.  Only one thread at a time may use it.  */
  struct Elf *elf;

  struct whole_file file;
  /* This reads those parts of FILE that were left for later, or is NULL.  */
  struct unread_parts *unread;
  uint8_t *patched; /* Owned bytes that SEGMENTS use in place of FILE's.  */

  /* If this is a copy of an image with its code as it was patched in memory,
     the image that the file holds; else NULL.  Such a copy has no file,
     symbols or debug information of its own.  */
  const struct image *original;

  /* Only image_symbols uses these.  It reads SYMBOLS under the lock.  */
  pthread_mutex_t symbols_lock;
  _Atomic bool has_read_symbols;
  struct symbols symbols;
};

/* Open the ELF file PATH, of any machine.  Return NULL on failure.  */
struct image *image_open_elf (const char *path, struct diag *diag);

/* Open SIZE bytes of PATH from FILE_OFFSET as memory at LINK_ADDR.  A SIZE
   past the end of the file, such as UINT64_MAX, means the rest of it.  */
struct image *image_open_flat (const char *path, uint64_t file_offset,
                               uint64_t size, uint64_t link_addr,
                               struct diag *diag);

/* Return an image that stands for the absent file PATH.  ID may be NULL.  */
struct image *image_new_missing (const char *path, const struct image_id *id);

/* Return a missing image for addresses at which several may have run.  */
struct image *image_new_disputed (void);

/* Return the missing image that stands for memory of which nothing is known.
   Its link addresses are load addresses.  It lasts for ever.  */
const struct image *image_unknown (void);

void image_free (struct image *image);

/* Return the image whose file IMAGE comes from, which is most often itself. */
static inline const struct image *
image_original (const struct image *image)
{
  return image->original ? image->original : image;
}

/* Return IMAGE's symbols, which last as long as it does.  They are read at the
   first call.  Any thread may call this.  A memory dump has none.  */
const struct symbols *image_symbols (const struct image *image);

/* Return whether IMAGE can hold Arm code.  */
bool image_is_arm (const struct image *image);

/* Return the bytes at LINK_ADDR and set *SIZE to how many follow in their
   segment, or return NULL.  They last as long as IMAGE.  */
const uint8_t *image_bytes (const struct image *image, uint64_t link_addr,
                            size_t *size);

/* Classify the instruction of ISA at LINK_ADDR.  Return false if there is
   none.  */
bool image_insn (const struct image *image, uint64_t link_addr, enum isa isa,
                 struct insn *insn);

/* Set *FILE_OFFSET to where LINK_ADDR's byte lies in the file.  Return false
   if no segment has it.  */
bool image_file_offset (const struct image *image, uint64_t link_addr,
                        uint64_t *file_offset);

/* Return whether A and B are one build: by build ID if both have one, else
   by their code.  Trailing zeros of a build ID do not count, since perf pads
   with them.  Two that cannot be compared are not the same.  */
bool image_id_same (const struct image_id *a, const struct image_id *b);

/* Return a hash of ID's build ID, which trailing zeros do not change; or 0 if
   it has none.  */
uint64_t image_id_key (const struct image_id *id);

/* Mix the SIZE bytes of CODE, which lie at LINK_ADDR, into ID's hash.  */
void image_id_add_code (struct image_id *id, uint64_t link_addr,
                        const uint8_t *code, size_t size);

/* Put ID's build ID in TEXT as hexadecimal digits, and return TEXT.  */
char *image_id_text (const struct image_id *id,
                     char text[2 * BUILD_ID_MAX + 1]);

#endif
