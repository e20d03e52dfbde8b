/* Entry points whose modules are not written yet.  Each fails.  */
#include "config.h"
#include "etm2gcda/output/output.h"
__attribute__ ((weak)) bool
output_notes (struct output *out, const char *path, struct diag *diag)
{
  (void)out;
  return diag_error_in (diag, path, "not written yet");
}
__attribute__ ((weak)) bool
output_afdo (struct output *out, const char *path, struct diag *diag)
{
  (void)out;
  return diag_error_in (diag, path, "not written yet");
}
__attribute__ ((weak)) bool
output_llvm (struct output *out, const char *path, struct diag *diag)
{
  (void)out;
  return diag_error_in (diag, path, "not written yet");
}
__attribute__ ((weak)) bool
output_bolt (struct output *out, const char *path, struct diag *diag)
{
  (void)out;
  return diag_error_in (diag, path, "not written yet");
}
__attribute__ ((weak)) bool
output_ranges (struct output *out, const char *path, struct diag *diag)
{
  (void)out;
  return diag_error_in (diag, path, "not written yet");
}
