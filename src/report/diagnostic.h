/* A finding as a compiler would print it, and the lines that the text report is made of. */
#pragma once

#include "writer.h"

/* The parameters of a terminal's escape sequence. */
#define BOLD "1"
#define RED "1;31"
#define GREEN "1;32"
#define YELLOW "1;33"
#define CYAN "1;36"

const char *color_of_finding(const Finding *finding);

void add_painted(Writer *writer, const char *color, const char *string);
/* Nothing for a NULL `string`. */
void add_line(Writer *writer, const char *lead, const char *string);

void add_diagnostic(Writer *writer, const Finding *finding);
