/* What the debug information says of a compilation unit.  */

#include "config.h"

#include "etm2gcda/source/unit.h"

size_t
source_row_from (const struct source_unit *unit, uint64_t link_addr)
{
  return link_addr
             ? count_up_to (VEC_KEYS (&unit->rows, link_addr), link_addr - 1)
             : 0;
}

bool
source_scope_covers (const struct source_scope *scope, uint64_t link_addr)
{
  size_t i = count_up_to (VEC_KEYS (&scope->ranges, end), link_addr);
  return i < scope->ranges.n && scope->ranges.items[i].start <= link_addr;
}
