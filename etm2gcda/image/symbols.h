/* The symbols of an ELF image, and its mapping symbols.  */

#ifndef ETM2GCDA_IMAGE_SYMBOLS_H
#define ETM2GCDA_IMAGE_SYMBOLS_H

#include "etm2gcda/arch/insn.h"
#include "gcov-io/support/vec.h"

struct Elf;
struct image;

struct symbol
{
  const char *name;   /* The name is borrowed from the image.  */
  uint64_t link_addr; /* This has no Thumb bit.  */
  uint64_t size;
  uint64_t section_end; /* Where its section ends; 0 if it has none.  */
  enum isa isa;
  bool is_function, is_global;
};

/* A mapping symbol.  From LINK_ADDR up to the next one lies data, or code of
   ISA.  */
struct code_marker
{
  uint64_t link_addr;
  enum isa isa;
  bool is_data;
};

struct symbols
{
  /* The defined symbols of .symtab, else of .dynsym, by address.  At one
     address functions come last, and global ones last of those.  */
  VEC (struct symbol) all;
  VEC (struct code_marker) markers; /* $a, $t, $x and $d, by address.  */
};

/* Read the symbols of ELF, which may be NULL.  A stripped file has none.  For
   those of an image, call image_symbols, which reads them only once.  */
void symbols_read (struct symbols *symbols, struct Elf *elf);

/* Read a copy of IMAGE's symbols.  */
void symbols_init (struct symbols *symbols, const struct image *image);
void symbols_fini (struct symbols *symbols);

/* Each of these returns a borrowed item, or NULL if there is none.  A function
   without a size, as in assembly, reaches past mere labels to the next
   function or data object.  */
const struct symbol *symbols_named (const struct symbols *symbols,
                                    const char *name);
const struct symbol *symbols_function_at (const struct symbols *symbols,
                                          uint64_t link_addr);
const struct code_marker *symbols_marker_at (const struct symbols *symbols,
                                             uint64_t link_addr);

#endif
