/* Printing one profile file: finding its kind, and choosing the view.  */

#include "config.h"

#include "gcov-dump-ext/dump-file.h"

#include "gcov-dump-ext/annotate.h"
#include "gcov-dump-ext/json-writer.h"
#include "gcov-dump-ext/rankings.h"
#include "gcov-dump-ext/top-functions.h"
#include "gcov-io/file-kind.h"

/* In the functions below, JSON is NULL unless the user asked for it.  */

static bool
dump_afdo (const struct dump *dump, struct json_writer *json)
{
  struct afdo profile;
  bool ok = afdo_read (&profile, dump->data, dump->size, dump->diag);
  if (profile.sections[AFDO_HEADER].found && json)
    describe_afdo (&profile, json);
  else if (profile.sections[AFDO_HEADER].found)
    list_afdo (dump, &profile);
  afdo_fini (&profile);
  return ok;
}

/* Act on --annotate and --top.  Unless PROFILE IS_SOUND, its counts by address
   are incomplete, so only what it stores is shown, and this fails.  */
static bool
show_beside_source (const struct dump *dump,
                    const struct trace_profile *profile, bool is_sound)
{
  struct binaries binaries = { 0 };
  if (is_sound && !binaries_init (&binaries, dump, profile))
    {
      binaries_fini (&binaries);
      return false;
    }
  struct line_counts counts;
  line_counts_init (&counts, dump, profile, &binaries);
  if (dump->options->annotate)
    annotate_sources (dump, &counts);
  if (dump->options->top)
    {
      rankings_print (dump, &counts);
      top_functions_print (dump, &binaries);
    }
  line_counts_fini (&counts);
  binaries_fini (&binaries);
  return is_sound;
}

static bool
dump_trace_profile (const struct dump *dump, struct json_writer *json)
{
  const struct dump_options *options = dump->options;
  struct trace_profile profile;
  bool ok = trace_profile_read (&profile, dump->data, dump->size, dump->diag);
  if (json)
    describe_trace_profile (&profile, json);
  else if (!options->annotate && !options->top)
    list_trace_profile (dump, &profile);
  else
    ok = show_beside_source (dump, &profile, ok);
  trace_profile_fini (&profile);
  return ok;
}

static bool
dump_by_kind (const struct dump *dump, struct json_writer *json)
{
  enum gcov_file_kind kind = gcov_file_kind (dump->data, dump->size);
  if (kind == GCOV_FILE_UNKNOWN)
    return diag_error_at (dump->diag, 0, "%s",
                          dump->size
                              ? "not a gcov file: it is no .gcno, .gcda, "
                                "AutoFDO profile or trace profile"
                              : "the file is empty");
  if (kind == GCOV_FILE_TRACE_PROFILE)
    return dump_trace_profile (dump, json);
  if (dump->options->annotate || dump->options->top)
    return diag_error (dump->diag,
                       "--annotate and --top need a trace profile, which "
                       "etm2gcda -o writes; gcov annotates from a .gcda");
  if (kind == GCOV_FILE_AFDO)
    return dump_afdo (dump, json);
  if (kind == GCOV_FILE_NOTES)
    return json ? describe_notes (dump, json) : list_notes (dump);
  return json ? describe_data (dump, json) : list_data (dump);
}

bool
dump_file (const struct dump *dump)
{
  if (!dump->options->json)
    return dump_by_kind (dump, NULL);

  struct json_writer json = { .out = dump->out };
  json_open_object (&json, NULL);
  json_put_text (&json, "file", dump->name);
  bool ok = dump_by_kind (dump, &json);
  if (!ok)
    json_put_text (&json, "error", dump->diag->message);
  json_close_object (&json);
  fputc ('\n', dump->out);
  return ok;
}
