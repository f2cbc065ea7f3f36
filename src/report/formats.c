#include "abicheck/report/formats.h"

#include "writer.h"

const Format report_formats[] = {
    {"text", write_text},     {"json", write_json},
    {"sarif", write_sarif},   {"junit", write_junit},
    {"github", write_github}, {"markdown", write_markdown},
    {"html", write_html},     {NULL, NULL},
};

const Format *format_named(const char *name)
{
    for (const Format *format = report_formats; format->name; format++)
        if (same_string(format->name, name))
            return format;
    return NULL;
}
