/* Where the code of an optimised body lies among its statements.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/source-map.h"

#include "etm2gcda/arch/effects.h"
#include "etm2gcda/source/syntax/statements.h"

void
syntax_cache_fini (struct syntax_cache *cache)
{
  for (size_t i = 0; i < cache->all.n; i++)
    function_syntax_free (cache->all.items[i]);
  VEC_FINI (&cache->all);
  index_map_fini (&cache->index_at);
}

/* Return the syntax of the function of FILE whose name or body starts at
   COLUMN of LINE, or NULL.  */
static const struct function_syntax *
syntax_at (struct syntax_cache *cache, const struct body_context *context,
           const char *file, uint32_t line, uint32_t column)
{
  size_t index
      = index_map_intern_pair (&cache->index_at, pointer_key (file),
                               (uint64_t)line << 32 | column, cache->all.n);
  if (index == cache->all.n)
    VEC_PUSH (&cache->all,
              statements_read (source_files_scan (
                  context->files, context->code_lines, file, line, column)));
  return cache->all.items[index];
}

/* Return the syntax of FRAME of BODY, or NULL.  */
static const struct function_syntax *
syntax_of (struct syntax_cache *cache, const struct body *body, size_t frame)
{
  const struct body_context *context = body->context;
  const struct source_function *function
      = function_view_function (&body->view, frame);
  if (body->function_of[frame] == NO_INDEX)
    return NULL;
  const struct function_syntax *syntax = NULL;
  if (source_files_has_definition (context->files, function))
    syntax = syntax_at (cache, context, function->decl_file,
                        function->decl_line, function->decl_column);

  /* GCC places a function at its prototype if that is in a system header.  */
  const struct source_row *brace
      = syntax || frame > 0 ? NULL : body_opening_brace (body);
  return brace ? syntax_at (cache, context, brace->file, brace->line,
                            brace->column)
               : syntax;
}

/* Return the statement of FRAME at COLUMN of LINE in FILE, or NO_INDEX.  */
static size_t
statement_at (const struct source_map *map, size_t frame, const char *file,
              uint32_t line, uint32_t column)
{
  const struct function_syntax *syntax = map->frames[frame].syntax;
  return syntax && syntax->file == file
             ? function_syntax_find (syntax, line, column)
             : NO_INDEX;
}

struct site
source_map_find (const struct source_map *map, size_t frame,
                 const struct source_row *row)
{
  if (map->body->function_of[frame] == NO_INDEX)
    return (struct site){ NO_INDEX, NO_INDEX };

  /* Beside a lambda, a line is that of a function around it.  */
  for (size_t outer = frame; outer != NO_INDEX;
       outer = map->body->view.frames.items[outer].parent)
    {
      size_t statement
          = statement_at (map, outer, row->file, row->line, row->column);
      if (statement != NO_INDEX)
        return (struct site){ outer, statement };
      if (!map->frames[frame].syntax)
        break;
    }
  bool is_foreign = map->frames[frame].syntax
                    && map->frames[frame].syntax->file == row->file;
  return (struct site){ is_foreign ? NO_INDEX : frame, NO_INDEX };
}

/* Return the site of instruction INDEX.  */
static struct site
find_insn (const struct source_map *map, size_t index)
{
  const struct function_insn *insn = &map->body->view.insns[index];
  struct site site = { NO_INDEX, NO_INDEX };
  if (insn->covering_row
      && !cfg_insn_is_nop (&map->body->view.graph.insns.items[index]))
    site = source_map_find (map, insn->frame, insn->covering_row);
  if (site.statement == NO_INDEX && !insn->row)
    site.frame = NO_INDEX;

  /* An instruction without a place inherits that of the marker before it. This
     is plain where the marker is a declaration's, or is at the entry.  */
  const struct function_view *view = &map->body->view;
  const struct cfg_insn *at = &view->graph.insns.items[index];
  if (site.statement != NO_INDEX && view->has_markers
      && insn->covering_row->is_stmt && !insn_is_branch (&at->insn)
      && !effects_store_off_stack (&at->insn, at->isa)
      && (source_map_statement (map, site)->kind == STATEMENT_OTHER
          || (source_map_statement (map, site)->kind == STATEMENT_CALL
              && insn->covering_row->link_addr == view->scope->entry_pc)))
    site = (struct site){ NO_INDEX, NO_INDEX };
  return site;
}

void
source_map_init (struct source_map *map, const struct body *body,
                 struct syntax_cache *cache)
{
  const struct function_view *view = &body->view;
  *map = (struct source_map){ .body = body };
  struct index_map first_frame_of = { 0 };
  map->frames = xcalloc (view->frames.n, sizeof *map->frames);
  for (size_t i = 0; i < view->frames.n; i++)
    {
      const struct function_frame *frame = &view->frames.items[i];
      const struct source_scope *scope = frame->scope;
      map->frames[i]
          = (struct mapped_frame){ syntax_of (cache, body, i), 0, NO_INDEX };
      /* Two lambdas on one line may be one function of the report.  */
      size_t first
          = index_map_intern (&first_frame_of, body->function_of[i], i);
      if (map->frames[i].syntax != map->frames[first].syntax)
        map->frames[i].syntax = NULL;
      if (i == 0)
        continue;
      map->frames[i].depth = map->frames[frame->parent].depth + 1;
      if (!body_is_split_part (scope))
        map->frames[i].call_statement
            = statement_at (map, frame->parent, scope->call_file,
                            scope->call_line, scope->call_column);
    }

  index_map_fini (&first_frame_of);

  map->insn_sites = xcalloc (view->graph.insns.n, sizeof *map->insn_sites);
  for (size_t i = 0; i < view->graph.insns.n; i++)
    map->insn_sites[i] = find_insn (map, i);
}

void
source_map_fini (struct source_map *map)
{
  free (map->frames);
  free (map->insn_sites);
}
