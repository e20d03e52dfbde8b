/* Whose code lies at address 0.  */

#include "config.h"

#include "etm2gcda/source/address-zero.h"

#include <limits.h>
#include <string.h>

#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/source/line-table.h"
#include "etm2gcda/source/origin.h"

struct function_symbol
{
  const char *name;
  uint64_t size;
};

/* What the rest of the file says of address 0.  */
struct zero_evidence
{
  bool has_symbols;
  VEC (struct function_symbol) functions; /* The symbols at address 0.  */
  bool starts_with_object; /* A symbol says that data lies at 0.  */
  uint64_t limit;          /* Where other code is known to start.  */
};

/* A line sequence that claims address 0, and may be right.  */
struct zero_claim
{
  struct dwarf_unit *unit;
  size_t sequence;
  uint64_t end;
  uint64_t function; /* The offset of its entry, or 0.  */
  uint64_t doubt;    /* The candidate with the least doubt wins.  */
};

/* A doubt is the number of lines from the function's declaration to the first
   row of the sequence, or one of these.  */
#define DOUBT_OTHER_FILE (UINT64_C (1) << 32)
#define DOUBT_NO_SYMBOL (UINT64_C (1) << 33)

struct zero_search
{
  struct dwarf_image *dwarf;
  struct zero_evidence evidence;
  struct zero_claim best;
  bool is_tied;

  /* These belong to the unit that is being examined.  */
  struct dwarf_unit *unit, *entries;
  struct line_table table;
  source_ranges listed;
};

static void
read_symbol_table (struct zero_search *search, Elf *elf, Elf_Scn *scn,
                   const GElf_Shdr *header)
{
  struct zero_evidence *evidence = &search->evidence;
  Elf_Data *data = elf_getdata (scn, NULL);
  GElf_Sym symbol;
  evidence->has_symbols = true;
  for (int i = 0; i < INT_MAX && gelf_getsym (data, i, &symbol); i++)
    {
      GElf_Shdr section;
      if ((symbol.st_value & search->dwarf->live.addr_mask) != 0
          || !gelf_getshdr (elf_getscn (elf, symbol.st_shndx), &section)
          || !(section.sh_flags & SHF_EXECINSTR))
        continue;
      const char *name = elf_strptr (elf, header->sh_link, symbol.st_name);
      if (name && GELF_ST_TYPE (symbol.st_info) == STT_FUNC)
        VEC_PUSH (&evidence->functions,
                  (struct function_symbol){ name, symbol.st_size });
      else if (GELF_ST_TYPE (symbol.st_info) == STT_OBJECT
               || (name && !strncmp (name, "$d", 2)))
        evidence->starts_with_object = true;
    }
}

static void
gather_evidence (struct zero_search *search)
{
  const struct dwarf_image *dwarf = search->dwarf;
  Elf *elf = dwarf->main->container->elf;
  struct elf_section table;
  if (elf_section_of_type (elf, SHT_SYMTAB, &table))
    read_symbol_table (search, elf, table.scn, &table.header);

  uint64_t limit = dwarf->live.ranges.items[0].end;
  for (size_t i = 0; i < dwarf->shown.units.n; i++)
    {
      const source_ranges *ranges = &dwarf->shown.units.items[i]->ranges;
      for (size_t r = 0; r < ranges->n; r++)
        if (ranges->items[r].start)
          limit = MIN (limit, ranges->items[r].start);
    }
  search->evidence.limit = limit;
}

static void
propose (struct zero_search *search, struct zero_claim candidate)
{
  if (!search->best.unit || candidate.doubt < search->best.doubt)
    {
      search->best = candidate;
      search->is_tied = false;
    }
  /* Copies of one inline function are as good as each other.  */
  else if (candidate.doubt == search->best.doubt
           && candidate.doubt >= DOUBT_NO_SYMBOL)
    search->is_tied = true;
}

/* Return how ill SEQUENCE of the unit being examined suits FUNCTION.  */
static uint64_t
distance (const struct zero_search *search,
          const struct line_sequence *sequence,
          const struct source_function *function)
{
  const struct source_row *row
      = &search->table.rows.items[sequence->first_row];
  return row->file == function->decl_file && row->line >= function->decl_line
             ? row->line - function->decl_line
             : DOUBT_OTHER_FILE;
}

/* Propose each sequence that has room for the SIZE bytes of FUNCTION, whose
   entry is at OFFSET.  FUNCTION may be NULL.  */
static void
propose_sequences (struct zero_search *search,
                   const struct source_function *function, uint64_t offset,
                   uint64_t size, uint64_t doubt)
{
  for (size_t i = 0; i < search->table.sequences.n; i++)
    {
      const struct line_sequence *sequence = &search->table.sequences.items[i];
      uint64_t end = sequence->range.end;
      if (sequence->range.start != 0 || end < size
          || end > search->evidence.limit)
        continue;
      uint64_t gap = function ? distance (search, sequence, function) : 0;
      if (!function || !doubt || gap != DOUBT_OTHER_FILE)
        propose (search,
                 (struct zero_claim){ search->unit, sequence->number, end,
                                      offset, doubt ? doubt : gap });
    }
}

/* Return whether a function symbol at 0 has SIZE, and NAME or a clone's
   variation of it.  */
static bool
has_symbol (const struct zero_evidence *evidence, const char *name,
            uint64_t size)
{
  size_t length = name ? strlen (name) : 0;
  for (size_t i = 0; length && i < evidence->functions.n; i++)
    {
      const struct function_symbol *symbol = &evidence->functions.items[i];
      bool is_named
          = !strncmp (symbol->name, name, length)
            && (!symbol->name[length] || symbol->name[length] == '.');
      if (is_named && (symbol->size == size || !symbol->size))
        return true;
    }
  return false;
}

/* GCC gives no linkage name to a C++ function that is local to its unit.  */
static bool
has_mangled_symbol (const struct zero_evidence *evidence, const char *name,
                    uint64_t size)
{
  char *part = xasprintf ("%zu%s", strlen (name), name);
  bool found = false;
  for (size_t i = 0; i < evidence->functions.n; i++)
    {
      const struct function_symbol *symbol = &evidence->functions.items[i];
      found |= symbol->size == size && !strncmp (symbol->name, "_Z", 2)
               && strstr (symbol->name, part);
    }
  free (part);
  return found;
}

static bool
examine_function (void *data, const struct die *die, size_t depth,
                  struct diag *diag)
{
  struct zero_search *search = data;
  const struct zero_evidence *evidence = &search->evidence;
  (void)depth;
  if (die->tag != TAG_SUBPROGRAM)
    return true;
  if (!die_ranges (&search->entries->bases, die, &search->listed, diag))
    return false;
  for (size_t i = 0; i < search->listed.n; i++)
    {
      struct source_range range = live_code_fit (
          &search->dwarf->live, &search->unit->shown, search->listed.items[i]);
      const struct source_function *function;
      if (range.start != 0 || range.end == 0)
        continue;
      if (!origin_function (search->dwarf, search->entries, die, &function,
                            diag))
        return false;
      const char *name = die->at[AT_LINKAGE_NAME].text;
      if (!name)
        name = function->linkage_name;
      if (has_symbol (evidence, name ? name : function->name, range.end)
          || (!name
              && has_mangled_symbol (evidence, function->name, range.end)))
        propose_sequences (search, function, die->offset, range.end, 0);
      else if (!evidence->has_symbols)
        propose_sequences (search, function, die->offset, range.end,
                           DOUBT_NO_SYMBOL);
    }
  return true;
}

static bool
examine_unit (struct zero_search *search, struct dwarf_unit *unit,
              struct diag *diag)
{
  struct diag unheard = { 0 };
  search->unit = unit;
  search->entries = dwarf_image_entries (search->dwarf, unit, &unheard);
  bool ok = line_table_read (&search->table, search->dwarf, unit, diag);
  if (ok && search->entries)
    ok = dwarf_reader_walk (
        search->entries->file->reader, search->entries->number,
        &(struct die_walker){ examine_function, search, false }, diag);
  /* Hand-written code need not have a function, nor a typed symbol.  */
  if (ok && (!search->entries || unit->shown.language == SOURCE_ASSEMBLY))
    propose_sequences (search, NULL, 0, 0, DOUBT_NO_SYMBOL);
  line_table_fini (&search->table);
  dwarf_image_trim (search->dwarf);
  return ok;
}

/* Drop the ranges of UNIT that start at 0.  Return whether one of them ended
   by LIMIT.  */
static bool
withdraw_claims (struct source_unit *unit, uint64_t limit)
{
  bool fits = false;
  size_t kept = 0;
  for (size_t i = 0; i < unit->ranges.n; i++)
    if (unit->ranges.items[i].start)
      unit->ranges.items[kept++] = unit->ranges.items[i];
    else
      fits |= unit->ranges.items[i].end <= limit;
  unit->ranges.n = kept;
  return fits;
}

bool
address_zero_settle (struct dwarf_image *dwarf, struct diag *diag)
{
  if (!live_code_holds (&dwarf->live, 0))
    return true;
  struct zero_search search = { .dwarf = dwarf };
  gather_evidence (&search);
  /* Most often a Cortex-M vector table lies there, and no claim is true.  */
  bool is_data
      = search.evidence.starts_with_object && !search.evidence.functions.n;
  bool ok = true;
  for (size_t i = 0; ok && i < dwarf->shown.units.n; i++)
    {
      struct source_unit *unit = dwarf->shown.units.items[i];
      if (withdraw_claims (unit, search.evidence.limit) && !is_data)
        ok = examine_unit (&search, (struct dwarf_unit *)unit, diag);
    }
  VEC_FINI (&search.listed);
  VEC_FINI (&search.evidence.functions);

  struct dwarf_unit *owner = search.best.unit;
  if (ok && search.is_tied)
    diag_warn (diag, "the code at address 0 has no lines, since nothing tells "
                     "it from discarded code; give it a function symbol with "
                     "a size, and keep the symbol table");
  else if (ok && owner)
    {
      owner->sequence_at_zero = search.best.sequence;
      owner->function_at_zero = search.best.function;
      VEC_PUSH (&owner->shown.ranges,
                (struct source_range){ 0, search.best.end });
    }
  return ok;
}
