/* A report on its way to a sink, and the functions behind `report_formats`. */
#pragma once

#include "overview.h"

#include "abicheck/base/map.h"
#include "abicheck/report/formats.h"

typedef struct Writer {
    const Report *report;
    Style style;
    Overview overview;
    Text *text;     /* what the sink has not had yet */
    Arena *arena;   /* lasts as long as the writer */
    Arena *scratch; /* lasts until the next `writer_advance` */
    Map paths;      /* what `repository_path` has worked out */
    Sink sink;
    bool has_failed;
} Writer;

/* To be called between findings: hands on what has gathered, so that memory stays flat. */
void writer_advance(Writer *writer);

/* Relative to the repository when it lies there; NULL if there is no file. */
const char *repository_path(Writer *writer, Location where);
/* The same, with ":line" if that is known. */
const char *repository_place(Writer *writer, Location where);

/* Where a reviewer of the new side finds it. Never a line of an old revision. */
Location place_today(const Finding *finding);

void write_text(Writer *writer);
void write_json(Writer *writer);
void write_sarif(Writer *writer);
void write_junit(Writer *writer);
void write_github(Writer *writer);
void write_markdown(Writer *writer);
void write_html(Writer *writer);
