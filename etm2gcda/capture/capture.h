/* Read a capture of any format into a trace sink.  */

#ifndef ETM2GCDA_CAPTURE_CAPTURE_H
#define ETM2GCDA_CAPTURE_CAPTURE_H

#include <stdio.h>

#include "etm2gcda/capture/reader.h"

/* Read the file IN, of which nothing has been consumed, into CAPTURE's sink,
   and finish the sink.  */
bool capture_read_file (struct capture *capture, struct input *in,
                        struct diag *diag);

/* Return whether PATH is a snapshot: a folder, or an ini file in one.  */
bool capture_is_snapshot (const char *path);

/* Read the snapshot PATH into CAPTURE's sink, and finish the sink.  */
bool capture_read_snapshot (struct capture *capture, const char *path,
                            struct diag *diag);

/* Check the format and core names in OPTIONS; an error lists the right
   ones.  */
bool capture_check_options (const struct capture_options *options,
                            struct diag *diag);

/* Print a table of the --core presets on OUT.  */
void capture_list_cores (FILE *out);

#endif
