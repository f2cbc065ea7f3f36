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

/* A program that stays, and answers one request after another. What it prints as errors is lost. */
typedef struct Dialog Dialog;
/* NULL if it does not start. */
Dialog *dialog_start(Arena *arena, const Strings *arguments, const char *dropped);
bool dialog_send(Dialog *dialog, const char *text);
/* Waits for some of the answer. Returns how many bytes came; 0 if the program has ended. */
size_t dialog_receive(Dialog *dialog, char *buffer, size_t size);
/* Harmless for NULL. */
void dialog_end(Dialog *dialog);
