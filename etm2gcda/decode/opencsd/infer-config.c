/* Score the variants of a trace unit's settings by decoding with OpenCSD.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/infer-config.h"

#include "etm2gcda/decode/opencsd/checker.h"
#include "etm2gcda/decode/opencsd/element-cursor.h"

/* What the trials of one search share.  */
struct trials
{
  const struct memory_view *view;
  const uint8_t *sample;
  size_t size;
  struct block_cache blocks;
  struct diag *diag;
};

/* This is a config_trial.  */
static bool
try_unit (void *data, const struct trace_unit *unit,
          struct config_score *score)
{
  struct trials *trials = data;
  struct profile profile = { 0 };
  struct stream_profile stream = { 0 };
  struct checker *checker
      = checker_new (&(struct stream_info){ .unit = *unit }, &trials->blocks,
                     &profile, &stream);
  struct element_cursor *cursor
      = element_cursor_new (unit, ALL_ELEMENTS_AND_EVENTS);
  element_cursor_begin (cursor, trials->view);
  element_cursor_write (cursor, trials->sample, trials->size);
  element_cursor_begin (cursor, NULL);

  const struct element *elements;
  size_t n;
  bool ok;
  while ((ok = element_cursor_next (cursor, &elements, &n, trials->diag)) && n)
    checker_take (checker, elements, n);
  checker_flush (checker);
  *score = checker_score (checker);
  element_cursor_free (cursor);
  checker_free (checker);
  profile_fini (&profile);
  return ok;
}

bool
opencsd_infer_config (struct trace_unit *unit, const struct memory_view *view,
                      const uint8_t *sample, size_t size, struct diag *diag)
{
  /* Without code, one setting is as good as another.  */
  if (!infer_config_is_open (unit, INFER_ALL)
      || (!view->select && view->space->mappings.n == 0))
    return true;
  struct trials *trials = xcalloc (1, sizeof *trials);
  trials->view = view;
  trials->sample = sample;
  trials->size = size;
  trials->diag = diag;
  bool ok = infer_config (unit, INFER_ALL, try_unit, trials);
  block_cache_fini (&trials->blocks);
  free (trials);
  return ok;
}
