/* What etm2gcda says of itself.  */

#ifndef ETM2GCDA_CLI_HELP_H
#define ETM2GCDA_CLI_HELP_H

/* Print --help, or --version, on standard output.  */
void help_print (void);
void help_print_version (void);

#endif
