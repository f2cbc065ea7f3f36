/* Draws two figures in the same rows, so that what lies at an offset can be read straight across.
 * A row is a grid of 64 columns, one to a bit; tiles that overlap, as in a union, stack up by
 * themselves. Rows in which nothing begins or ends are drawn as one. */
#include "html.h"

#include <inttypes.h>

enum { BYTES_OF_A_ROW = BITS_OF_A_ROW / 8, MOST_IN_A_ROW = 96 };

static const char *const fate_words[] = {[FATE_KEPT] = "kept",
                                         [FATE_MOVED] = "moved",
                                         [FATE_CHANGED] = "changed",
                                         [FATE_ADDED] = "added",
                                         [FATE_REMOVED] = "removed"};

/* A flexible array has no width, and is drawn as one byte. Corrupt input may wrap around. */
static uint64_t end_of(const Tile *tile)
{
    uint64_t end = tile->offset + (tile->width ? tile->width : 8);
    return end > tile->offset ? end : UINT64_MAX;
}

static void keep_nearer(uint64_t *nearest, uint64_t edge, uint64_t start)
{
    if (edge > start && (!*nearest || edge < *nearest))
        *nearest = edge;
}

/* The first bit after `start` at which something begins or ends; 0 if there is none. */
static uint64_t next_edge(const Drawing *drawing, uint64_t start)
{
    uint64_t nearest = 0;
    for (int side = 0; side < 2; side++) {
        keep_nearer(&nearest, drawing->sides[side].size, start);
        vec_each (tile, &drawing->sides[side].tiles) {
            keep_nearer(&nearest, tile->offset, start);
            keep_nearer(&nearest, end_of(tile), start);
        }
    }
    return nearest;
}

static const char *tip_of(Arena *arena, const Drawing *drawing, const Tile *tile)
{
    const char *fate = fate_words[tile->fate];
    if (drawing->is_table)
        return arena_printf(arena, "%s: slot %" PRIu64 ", %s", tile->declaration,
                            tile->offset / BITS_OF_A_ROW, fate);
    if (tile->offset % 8 || tile->width % 8)
        return arena_printf(arena, "%s: offset %" PRIu64 " bit %" PRIu64 ", %" PRIu64 " bit%s, %s",
                            tile->declaration, tile->offset / 8, tile->offset % 8, tile->width,
                            plural(tile->width), fate);
    return arena_printf(arena, "%s: offset %" PRIu64 ", %" PRIu64 " byte%s, %s", tile->declaration,
                        tile->offset / 8, tile->width / 8, plural(tile->width / 8), fate);
}

static void open_cell(Writer *writer, const char *kind, const char *more, uint64_t from,
                      uint64_t to)
{
    text_printf(writer->text, "<span class=\"%s%s\" style=\"grid-column:%" PRIu64 "/%" PRIu64 "\"",
                kind, more, from + 1, to + 1);
}

static uint64_t bits_in_row(uint64_t end, uint64_t start)
{
    if (end <= start)
        return 0;
    return end - start < BITS_OF_A_ROW ? end - start : BITS_OF_A_ROW;
}

static void add_gaps(Writer *writer, const Drawing *drawing, const Figure *figure, uint64_t start,
                     const bool *is_covered)
{
    const char *meaning = figure->has_virtual_bases ? "padding, or a virtual base" : "padding";
    uint64_t end = bits_in_row(figure->size, start);
    for (uint64_t from = 0; from < end; from++) {
        uint64_t to = from;
        while (to < end && !is_covered[to])
            to++;
        if (to == from)
            continue;
        open_cell(writer, "gap", "", from, to);
        add_html(writer, " title=\"", drawing->is_table ? "no function that is known" : meaning,
                 "\"></span>");
        from = to;
    }
}

static void add_side(Writer *writer, const Drawing *drawing, const Figure *figure, uint64_t start)
{
    bool is_covered[BITS_OF_A_ROW] = {0};
    size_t count = 0;
    text_add(writer->text, "<div>");
    vec_each (tile, &figure->tiles) {
        uint64_t from = bits_in_row(tile->offset, start);
        uint64_t to = bits_in_row(end_of(tile), start);
        for (uint64_t bit = from; bit < to; bit++)
            is_covered[bit] = true;
        if (from == to || count++ >= MOST_IN_A_ROW)
            continue;
        open_cell(writer, fate_words[tile->fate], tile->offset < start ? " rest" : "", from, to);
        add_html(writer, " title=\"", tip_of(writer->scratch, drawing, tile), "\">");
        bool shows_type = drawing->is_table || tile->fate == FATE_CHANGED;
        add_html(writer, "", shows_type ? tile->declaration : tile->name, "</span>");
    }
    add_gaps(writer, drawing, figure, start, is_covered);
    text_add(writer->text, "</div>");
}

static void add_row(Writer *writer, const Drawing *drawing, uint64_t row, uint64_t end_row)
{
    uint64_t unit = drawing->is_table ? 1 : BYTES_OF_A_ROW;
    text_printf(writer->text, "<i>%" PRIu64, row * unit);
    if (end_row > row + 1)
        text_printf(writer->text, "<br>to %" PRIu64, end_row * unit - 1);
    text_add(writer->text, "</i>");
    for (int side = 0; side < 2; side++)
        add_side(writer, drawing, &drawing->sides[side], row * BITS_OF_A_ROW);
    text_add_char(writer->text, '\n');
    writer_advance(writer);
}

static void add_heads(Writer *writer, const Drawing *drawing, const char *const sides[2])
{
    text_printf(writer->text, "<i>%s</i>", drawing->is_table ? "slot" : "");
    for (int side = 0; side < 2; side++) {
        uint64_t count = drawing->sides[side].size / (drawing->is_table ? BITS_OF_A_ROW : 8);
        text_printf(writer->text, "<b>%s: %" PRIu64 " %s%s</b>", sides[side], count,
                    drawing->is_table ? "slot" : "byte", plural(count));
    }
    if (drawing->is_table)
        return;
    text_add(writer->text, "<i>offset</i>");
    for (int side = 0; side < 2; side++) {
        text_add(writer->text, "<p>");
        for (int byte = 0; byte < BYTES_OF_A_ROW; byte++)
            text_printf(writer->text, "<small>+%d</small>", byte);
        text_add(writer->text, "</p>");
    }
}

static void add_legend(Writer *writer, const Drawing *drawing)
{
    bool occurs[COUNT_OF(fate_words)] = {0};
    for (int side = 0; side < 2; side++)
        vec_each (tile, &drawing->sides[side].tiles)
            occurs[tile->fate] = true;
    text_add(writer->text, "<p class=\"legend\">");
    for (size_t fate = 0; fate < COUNT_OF(fate_words); fate++)
        if (occurs[fate])
            text_printf(writer->text, "<span class=\"%s\">%s</span>", fate_words[fate],
                        fate_words[fate]);
    bool has_bases = drawing->sides[0].has_virtual_bases || drawing->sides[1].has_virtual_bases;
    text_printf(writer->text, "<span class=\"gap\">%s%s</span></p>",
                drawing->is_table ? "unknown" : "padding", has_bases ? " or virtual base" : "");
}

void add_drawing(Writer *writer, const Drawing *drawing, const char *const sides[2])
{
    add_html(writer, "<figure><figcaption>", drawing->title, "</figcaption>\n");
    text_printf(writer->text, "<div class=\"map%s\">", drawing->is_table ? "" : " bytes");
    add_heads(writer, drawing, sides);
    for (uint64_t row = 0; row <= UINT64_MAX / BITS_OF_A_ROW;) {
        uint64_t edge = next_edge(drawing, row * BITS_OF_A_ROW);
        if (!edge)
            break;
        uint64_t end_row = edge / BITS_OF_A_ROW > row ? edge / BITS_OF_A_ROW : row + 1;
        add_row(writer, drawing, row, end_row);
        row = end_row;
    }
    text_add(writer->text, "</div>");
    add_legend(writer, drawing);
    text_add(writer->text, "</figure>\n");
}
