/* A name as lower-case words, split at every non-letter and change of case: `getXMLNode_2` is
 * get, xml, node. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MOST_WORDS = 16, LONGEST_WORD = 30 };

typedef struct Words {
    char items[MOST_WORDS][LONGEST_WORD + 1];
    size_t count;
} Words;

Words words_of(const char *name);

/* `choices` has a space before and after each of its words. */
bool last_is(const Words *words, const char *choices);
bool any_is(const Words *words, const char *choices);
