/* Describe a trace unit to OpenCSD.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_UNIT_CONFIG_H
#define ETM2GCDA_DECODE_OPENCSD_UNIT_CONFIG_H

#include <opencsd/c_api/opencsd_c_api.h>

#include "etm2gcda/capture/trace-unit.h"

/* Create the decoder of UNIT in TREE, and set *ID to its handle.  */
ocsd_err_t unit_config_create_decoder (dcd_tree_handle_t tree,
                                       const struct trace_unit *unit,
                                       unsigned char *id);

#endif
