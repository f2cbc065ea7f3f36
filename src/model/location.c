#include "abicheck/model/location.h"

/* Keeps a file of one huge line from costing its length for every finding. */
enum { LONGEST_MEASURED_LINE = 4096 };

uint32_t location_column(Location where)
{
    if (!where.file || !where.file->text || !where.line || where.offset > where.file->size)
        return 0;
    uint32_t column = 1;
    for (uint32_t at = where.offset; at && where.file->text[at - 1] != '\n'; at--)
        if (++column > LONGEST_MEASURED_LINE)
            return 0;
    return column;
}

const char *location_text(Arena *arena, Location where)
{
    if (!where.file)
        return "an unknown place";
    return where.line ? arena_printf(arena, "%s:%u", where.file->path, where.line)
                      : where.file->path;
}
