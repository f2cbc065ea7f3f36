/* One run of a command. The command reads through `workspace`, fills `report`, and lists the files
 * that it wants written. It writes none itself. */
#pragma once

#include "options.h"

#include "abicheck/base/sink.h"
#include "abicheck/execute/execute.h"
#include "abicheck/judge/judge.h"

typedef enum WriteMode {
    WRITE_PRODUCT,  /* may replace any file but an input of this run, a manifest or a snapshot */
    WRITE_SNAPSHOT, /* may replace a snapshot too */
    WRITE_NEW,      /* replaces nothing, and is taken back if a later file fails */
    WRITE_BACK,     /* a new version of a file that the run has read */
} WriteMode;

typedef struct OutputFile {
    const char *path;
    Text content;
    WriteMode mode;
    const char *fence;   /* a folder that it must lie in, and where folders are made; may be NULL */
    Check *announcement; /* withdrawn if the file is not written; may be NULL */
} OutputFile;

typedef struct Run {
    Arena *arena;
    Options options;
    const Manifest *manifest; /* never NULL; empty when none applies */
    Workspace workspace;      /* with the arena, the report and the error of the run */
    Report *report;
    Error *error;
    VEC(OutputFile) files;
    const char *next_step; /* a command to suggest once they are written; may be NULL */
    Text product;          /* for standard output; the report then goes to standard error */
    bool has_product;

} Run;

const char *argument_at(const Run *run, size_t index); /* NULL past the end */

/* Also becomes the workspace's. */ Project *open_project(Run *run);
/* What the flags say of a comparison. */
Policy policy_of(const Run *run, const Manifest *manifest);

/* Asks for the file, and says "wrote PATH" in the report. */
void add_output(Run *run, OutputFile file);

/* To --output, else to standard output. */
void deliver(Run *run, const Text *product, WriteMode mode);

/* Takes back the files asked for so far. */
void withdraw_outputs(Run *run);

/* The one way out, after the verdict. Writes no file unless each of them may be written, and none
 * at all if the run ended in an error. */
bool write_outputs(Run *run, Error *error);

/* For a report of the run itself, which is written whatever the run came to. */
bool write_report_file(Run *run, const char *path, Content content, Error *error);
