/* Numbers as binary formats store them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Bytes {
    const unsigned char *data;
    size_t size;
} Bytes;

static inline uint64_t read_integer(const unsigned char *bytes, size_t size, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

/* The lowest `bits` of `value`, widened to 64 with its sign or with zeros. */
static inline uint64_t widened(uint64_t value, uint64_t bits, bool is_signed)
{
    if (bits >= 64)
        return value;
    uint64_t mask = ((uint64_t)1 << bits) - 1;
    return is_signed && (value & mask) > mask / 2 ? value | ~mask : value & mask;
}

/* Takes a LEB128 number from the front of `bytes`. If they are empty it is 0. */
static inline uint64_t take_leb128(Bytes *bytes, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; bytes->size && shift < 64; shift += 7) {
        unsigned char byte = *bytes->data++;
        bytes->size--;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (!(byte & 0x80))
            return is_signed && byte & 0x40 && shift < 57 ? value | UINT64_MAX << (shift + 7)
                                                          : value;
    }
    return value;
}
