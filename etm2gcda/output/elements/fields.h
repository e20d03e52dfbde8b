/* The names of element types, and the JSON members of each.  */

#ifndef ETM2GCDA_OUTPUT_ELEMENTS_FIELDS_H
#define ETM2GCDA_OUTPUT_ELEMENTS_FIELDS_H

#include "etm2gcda/decode/opencsd/element.h"
#include "gcov-io/support/json.h"

/* Return the name of TYPE, which is no packet event.  */
const char *fields_type_name (enum element_type type);

/* Add to OBJECT what ELEMENT holds for its type.  */
void fields_add (json_t *object, const struct element *element);

/* Return a new array of the instructions of RANGE.  */
json_t *fields_instructions (const struct element *range);

#endif
