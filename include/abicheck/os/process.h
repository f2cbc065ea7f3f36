/* Runs a program from an argument vector. No shell is involved. */
#pragma once

#include "abicheck/base/text.h"

typedef struct ProcessResult {
    int status; /* the exit code; -1 if the program did not start or did not exit by itself */
    Text output, errors;
} ProcessResult;

/* The variables that `dropped` names, as words for `has_word`, are left out of its environment.
 * A program that prints more than LIMIT_TEXT_BYTES is stopped. */
ProcessResult run_process(Arena *arena, const Strings *arguments, const char *dropped);
