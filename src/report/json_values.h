/* Shorthands over json-c. Adding hands the value to its parent. */
#ifndef ABICHECK_REPORT_JSON_VALUES_H
#define ABICHECK_REPORT_JSON_VALUES_H

#include "writers.h"

#include <json-c/json.h>

json_object *add_object(json_object *parent, const char *key); /* a NULL key appends to an array */
json_object *add_array(json_object *parent, const char *key);
void add_string(json_object *parent, const char *key, const char *string); /* NULL adds nothing */
void add_number(json_object *parent, const char *key, size_t number);
void add_boolean(json_object *parent, const char *key, bool value);

/* Appends the document, and frees it. */
void finish_json(Text *text, json_object *root);

#endif
