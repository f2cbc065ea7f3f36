#include "abicheck/base/lines.h"

char *next_content_line(Arena *arena, Lines *lines)
{
    const char *text = lines->file->text;
    while (text[lines->next]) {
        size_t begin = lines->next;
        size_t end = begin + strcspn(text + begin, "\r\n");
        lines->next = end + (text[end] != '\0') + starts_with(text + end, "\r\n");
        lines->number++;
        while (begin < end && is_blank(text[begin]))
            begin++;
        while (end > begin && is_blank(text[end - 1]))
            end--;
        if (begin < end && text[begin] != '#') {
            lines->offset = (uint32_t)begin;
            return arena_substring(arena, text + begin, end - begin);
        }
    }
    return NULL;
}
