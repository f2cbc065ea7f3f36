#include <stdarg.h>
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef struct handle *handle_t;
enum mode { OFF = -1, ON = 1 << 3, MODE_COUNT = sizeof(long) > 4 ? 'a' : (char)300 };
#pragma pack(push, 2)
struct box {
    unsigned a : 3, : 0, b : 9;
    union { float f; int32_t reserved[2]; };
    const struct box *next;
    long double tail[];
} __attribute__((aligned(16)));
#pragma pack(pop)
typedef float four __attribute__((vector_size(16)));
typedef int (*visit_t)(struct box *, va_list, ...);
extern const int lib_table[ON + 1];
extern __thread volatile uint8_t lib_error;
four lib_walk(handle_t h, enum mode m, visit_t visit, double _Complex z, char (*rows)[4]);
#ifdef __cplusplus
}
#endif
