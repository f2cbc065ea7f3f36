/* Carries the model between two processes of the same program.
 *
 * One function for each struct serves both directions, so the two cannot disagree. A struct travels
 * as its bytes, and the function then names each pointer in it:
 *
 *     transfer_array(transfer, &type->members, type->member_count, sizeof(Member));
 *     for (...) transfer_string(transfer, &type->members[i].name);
 *
 * Sending appends what the pointer leads to, and changes nothing. Receiving reads that back and
 * sets the pointer. A new field needs a line only if it is a pointer. */
#pragma once

#include "abicheck/model/library.h"

typedef struct Transfer {
    Arena *arena;
    Text *sent; /* NULL when receiving */
    Bytes left; /* to be received */
    /* What was received makes no sense, and must not be used. Further calls are harmless. */
    bool is_garbled;
    NumberMap file_numbers;        /* a file's address to 1 + its place in the order sent */
    VEC(const SourceFile *) files; /* in the order received */
} Transfer;

Transfer transfer_sending(Text *sent);
/* What is received belongs to `arena`, and borrows nothing from `bytes`. */
Transfer transfer_receiving(Arena *arena, Bytes bytes);

/* Bytes in place. */
void transfer_bytes(Transfer *transfer, void *bytes, size_t size);

/* `pointer` is the address of a pointer to `count` items, which may be NULL. Returns whether there
 * are items, whose own pointers are then to be transferred. */
bool transfer_array(Transfer *transfer, void *pointer, size_t count, size_t item_size);

/* A string or map may be NULL. Of a map only the keys travel, and of a file not its text. */
void transfer_string(Transfer *transfer, const char **string);
void transfer_strings(Transfer *transfer, Strings *strings);
void transfer_keys(Transfer *transfer, const Map **map);
void transfer_library(Transfer *transfer, const Library **library);
void transfer_compiled(Transfer *transfer, Compiled **compiled, size_t symbol_count);
