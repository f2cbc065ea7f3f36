/* One function for each calling convention, after its ABI document. Where gcc and clang disagree,
 * Linux targets follow gcc. */
#include "abicheck/platform/passing.h"

#include "scalars.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

typedef enum CallRole { AS_ARGUMENT, AS_RESULT } CallRole;

enum { WORD = 4, DOUBLEWORD = 8, QUADWORD = 16 };

static const Passing on_stack = {.route = ROUTE_STACK};
static const Passing by_address = {.route = ROUTE_ADDRESS};

static void add_piece(Passing *passing, RegisterFile file, uint64_t offset, uint64_t size)
{
    passing->pieces[passing->piece_count++] = (Piece){file, (uint16_t)offset, (uint16_t)size};
}

/* Cuts a value into pieces of `step` bytes, for at most `most` registers. */
static Passing in_registers(const Scalars *value, RegisterFile file, uint64_t step, unsigned most)
{
    Passing passing = {.route = ROUTE_REGISTERS};
    for (uint64_t at = 0; at < value->size && passing.piece_count < most; at += step)
        add_piece(&passing, file, at, step);
    return passing;
}

static Passing in_one_register(const Scalars *value, RegisterFile file)
{
    return in_registers(value, file, value->size, 1);
}

static Passing in_integer_registers(const Scalars *value, unsigned most)
{
    return in_registers(value, REGISTER_INTEGER, value->graph->target->processor->pointer_size,
                        most);
}

static Passing in_two_integers_or_by_address(const Scalars *value)
{
    bool fits = value->size <= (uint64_t)value->graph->target->processor->pointer_size * 2;
    return fits ? in_integer_registers(value, 2) : by_address;
}

static bool is_register_sized(uint64_t size)
{
    return size == 1 || size == 2 || size == WORD || size == DOUBLEWORD;
}

static bool is_aggregate(const Scalars *value)
{
    return type_is_record(value->type) || value->type->kind == TYPE_COMPLEX;
}

static bool is_floating(const Scalar *scalar)
{
    return scalar->kind == SCALAR_FLOAT || scalar->kind == SCALAR_LONG_DOUBLE;
}

/* System V x86-64 gives each eight bytes of a value a class, merged from the scalars that touch
 * them. `struct { int a; float b; double c; }` is INTEGER, SSE, and takes rdi and xmm0. */
typedef enum EightbyteClass {
    CLASS_NONE,
    CLASS_SSE,
    CLASS_SSE_UPPER,
    CLASS_X87,
    CLASS_X87_UPPER,
    CLASS_INTEGER,
    CLASS_MEMORY,
} EightbyteClass;

static EightbyteClass merge_classes(EightbyteClass first, EightbyteClass second)
{
    EightbyteClass stronger = first > second ? first : second;
    if (first == second || first == CLASS_NONE || second == CLASS_NONE || stronger >= CLASS_INTEGER)
        return stronger;
    return stronger >= CLASS_X87 ? CLASS_MEMORY : CLASS_SSE;
}

static EightbyteClass class_of(const Scalar *scalar, bool is_upper)
{
    if (scalar->kind == SCALAR_LONG_DOUBLE)
        return is_upper ? CLASS_X87_UPPER : CLASS_X87;
    if (scalar->kind == SCALAR_FLOAT || (scalar->kind == SCALAR_VECTOR && scalar->size > WORD))
        return is_upper ? CLASS_SSE_UPPER : CLASS_SSE;
    return CLASS_INTEGER;
}

/* False if the value travels in memory. */
static bool assign_eightbytes(const EightbyteClass *classes, uint64_t size, CallRole role,
                              Passing *passing)
{
    for (uint64_t i = 0; i * DOUBLEWORD < size; i++) {
        EightbyteClass own = classes[i];
        EightbyteClass before = i ? classes[i - 1] : CLASS_NONE;
        if (own == CLASS_MEMORY || (own == CLASS_X87 && role == AS_ARGUMENT) ||
            (own == CLASS_X87_UPPER && before != CLASS_X87) ||
            (size > QUADWORD && own != (i ? CLASS_SSE_UPPER : CLASS_SSE)))
            return false;
        if (own == CLASS_SSE_UPPER && (before == CLASS_SSE || before == CLASS_SSE_UPPER)) {
            Piece *piece = &passing->pieces[passing->piece_count - 1];
            piece->file = REGISTER_VECTOR;
            piece->size += DOUBLEWORD;
        } else if (own == CLASS_SSE || own == CLASS_SSE_UPPER) {
            add_piece(passing, REGISTER_FLOAT, i * DOUBLEWORD, DOUBLEWORD);
        } else if (own == CLASS_X87) {
            add_piece(passing, REGISTER_X87, i * DOUBLEWORD, QUADWORD);
        } else if (own == CLASS_INTEGER) {
            add_piece(passing, REGISTER_INTEGER, i * DOUBLEWORD, DOUBLEWORD);
        }
    }
    return true;
}

static Passing on_x86_64(const Scalars *value, CallRole role)
{
    enum { WIDEST_VECTOR = 64 };
    Passing in_memory = role == AS_RESULT ? by_address : on_stack;
    if (value->size > WIDEST_VECTOR || value->is_misaligned || value->has_uncopyable_part)
        return in_memory;
    if (role == AS_RESULT && value->type->kind == TYPE_COMPLEX && value->count &&
        value->items[0].kind == SCALAR_LONG_DOUBLE)
        return in_registers(value, REGISTER_X87, QUADWORD, 2);
    EightbyteClass classes[WIDEST_VECTOR / DOUBLEWORD] = {CLASS_NONE};
    for (const Scalar *scalar = value->items; scalar < value->items + value->count; scalar++) {
        int first = scalar->offset / DOUBLEWORD;
        for (int i = first; i * DOUBLEWORD < scalar->offset + scalar->size; i++)
            classes[i] = merge_classes(classes[i], class_of(scalar, i > first));
    }
    /* Apple kept an earlier revision of the rules. */
    if (value->graph->target->system == SYSTEM_MACOS && classes[1] == CLASS_X87_UPPER &&
        classes[0] == CLASS_INTEGER)
        classes[1] = CLASS_SSE;
    Passing passing = {.route = ROUTE_REGISTERS};
    return assign_eightbytes(classes, value->size, role, &passing) ? passing : in_memory;
}

static Passing on_x86_64_windows(const Scalars *value, CallRole role)
{
    if (value->type->kind == TYPE_FLOAT && value->size <= DOUBLEWORD)
        return in_one_register(value, REGISTER_FLOAT);
    if (is_register_sized(value->size))
        return in_integer_registers(value, 1);
    if (role == AS_RESULT && !is_aggregate(value) && value->size == QUADWORD &&
        value->items[0].kind != SCALAR_LONG_DOUBLE)
        return in_one_register(value, REGISTER_VECTOR);
    return by_address;
}

/* Windows returns a record in eax and edx only if each of its parts has a register's size too. */
static bool has_register_sized_parts(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_resolved(graph, id);
    uint64_t size = type_extent(graph, id).size;
    if (size && !is_register_sized(size))
        return false;
    if (size && type->kind == TYPE_ARRAY)
        return has_register_sized_parts(graph, type->target);
    for (uint32_t i = 0; type_is_record(type) && i < type->member_count; i++)
        if (member_has_offset(&type->members[i]) && !type->members[i].bit_width &&
            !has_register_sized_parts(graph, type->members[i].type))
            return false;
    return true;
}

static Passing on_i386(const Scalars *value, TypeId id, CallRole role)
{
    const Type *type = value->type;
    if (type->kind == TYPE_VECTOR && value->size >= DOUBLEWORD)
        return in_one_register(value, REGISTER_VECTOR);
    if (role == AS_ARGUMENT)
        return on_stack;
    if (type->kind == TYPE_FLOAT && value->size < QUADWORD)
        return in_one_register(value, value->size < WORD ? REGISTER_FLOAT : REGISTER_X87);
    if (type_is_record(type) && value->graph->target->system == SYSTEM_WINDOWS &&
        !is_microsoft_dialect(value->graph->target) && value->count == 1 &&
        is_floating(value->items) && value->items[0].size == value->size &&
        value->size <= DOUBLEWORD)
        return in_one_register(value, REGISTER_X87);
    if (type_is_record(type) &&
        (value->graph->target->system != SYSTEM_WINDOWS || value->size > DOUBLEWORD ||
         !has_register_sized_parts(value->graph, id)))
        return by_address;
    return in_two_integers_or_by_address(value);
}

/* The one floating or vector type that fills a value without a gap, as `float` fills
 * `union { float xy[2]; float x; }`. NULL if there is none, or it takes over `most` of them. */
static const Scalar *homogeneous_base(const Scalars *value, unsigned most)
{
    const Scalar *base = value->items;
    if (!value->count || value->has_empty_array || value->size > (uint64_t)base->size * most ||
        (!is_floating(base) && base->kind != SCALAR_VECTOR))
        return NULL;
    unsigned filled = 0;
    for (const Scalar *scalar = base; scalar < base + value->count; scalar++) {
        if (scalar->kind != base->kind || scalar->size != base->size || scalar->offset % base->size)
            return NULL;
        filled |= 1U << (scalar->offset / base->size);
    }
    return (uint64_t)__builtin_popcount(filled) * base->size == value->size ? base : NULL;
}

/* AAPCS64, and AAPCS with hard floats. */
static Passing on_arm(const Scalars *value, CallRole role)
{
    enum { MOST_MEMBERS = 4, CORE_REGISTERS = 4 };
    const Scalar *base = homogeneous_base(value, MOST_MEMBERS);
    if (base && is_floating(base))
        return in_registers(value, REGISTER_FLOAT, base->size, MOST_MEMBERS);
    if (base && (base->size == DOUBLEWORD || base->size == QUADWORD))
        return in_registers(value, REGISTER_VECTOR, base->size, MOST_MEMBERS);
    if (value->graph->target->processor->pointer_size == DOUBLEWORD)
        return in_two_integers_or_by_address(value);
    if (role == AS_RESULT && value->size > (is_aggregate(value) ? WORD : DOUBLEWORD))
        return by_address;
    return in_integer_registers(value, CORE_REGISTERS);
}

/* The first ELF ABI gives floating registers only to a struct of one member, and returns every
 * record in memory. The second has homogeneous aggregates, and returns small records as Arm. */
static Passing on_power(const Scalars *value, CallRole role)
{
    enum { REGISTERS = 8 };
    bool is_record = type_is_record(value->type);
    bool is_old_record = is_record && value->graph->target->calling_rules == CALLS_POWER_V1;
    if (is_old_record && role == AS_RESULT)
        return by_address;
    const Scalar *base = homogeneous_base(value, REGISTERS);
    if (base && (!is_old_record || (value->count == 1 && !value->has_union))) {
        /* A long double is a pair of doubles. */
        uint64_t step = base->kind == SCALAR_LONG_DOUBLE ? DOUBLEWORD : base->size;
        if (step == QUADWORD)
            return in_registers(value, REGISTER_VECTOR, step, REGISTERS);
        if (is_floating(base) && value->size <= step * REGISTERS)
            return in_registers(value, REGISTER_FLOAT, step, REGISTERS);
    }
    if (role == AS_RESULT || !is_aggregate(value))
        return in_two_integers_or_by_address(value);
    return in_integer_registers(value, REGISTERS);
}

/* One or two floats, or a float and an integer, take a register each. A pointer is no integer
 * here, and a union is never taken apart. */
static Passing on_riscv(const Scalars *value)
{
    if (value->count > 2 || value->has_union || value->has_flexible_array)
        return in_two_integers_or_by_address(value);
    Passing passing = {.route = ROUTE_REGISTERS};
    bool has_float = false;
    for (const Scalar *scalar = value->items; scalar < value->items + value->count; scalar++) {
        if (scalar->size > DOUBLEWORD || (!is_floating(scalar) && scalar->kind != SCALAR_INTEGER))
            return in_two_integers_or_by_address(value);
        has_float |= is_floating(scalar);
        if (is_floating(scalar))
            add_piece(&passing, REGISTER_FLOAT, scalar->offset, scalar->size);
        else
            add_piece(&passing, REGISTER_INTEGER, scalar->offset, DOUBLEWORD);
    }
    return has_float ? passing : in_two_integers_or_by_address(value);
}

/* Without the vector facility, which compilers leave off unless asked. */
static Passing on_s390x(const Scalars *value, CallRole role)
{
    TypeKind kind = value->type->kind;
    if (!is_register_sized(value->size) || kind == TYPE_COMPLEX || kind == TYPE_VECTOR ||
        (role == AS_RESULT && is_aggregate(value)))
        return by_address;
    if (value->count == 1 && is_floating(value->items) && !value->has_union && !value->has_array)
        return in_one_register(value, REGISTER_FLOAT);
    return in_integer_registers(value, 1);
}

/* Only what nearly every processor does. */
static Passing on_another_processor(const Scalars *value, CallRole role)
{
    if (type_is_record(value->type))
        return role == AS_RESULT ? by_address : on_stack;
    if (value->type->kind == TYPE_FLOAT && value->size <= DOUBLEWORD)
        return in_one_register(value, REGISTER_FLOAT);
    return in_two_integers_or_by_address(value);
}

static Passing passing_of(const TypeGraph *graph, TypeId id, CallRole role)
{
    const Type *type = type_resolved(graph, id);
    if (type->is_passed_by_address || (role == AS_RESULT && is_returned_by_address(graph, type)))
        return by_address;
    Scalars value;
    if (!take_apart(graph, id, &value))
        return (Passing){.route = ROUTE_UNDETERMINED};
    switch (graph->target->calling_rules) {
    case CALLS_X86_64:
        return on_x86_64(&value, role);
    case CALLS_X86_64_WINDOWS:
        return on_x86_64_windows(&value, role);
    case CALLS_I386:
        return on_i386(&value, id, role);
    case CALLS_ARM:
        return on_arm(&value, role);
    case CALLS_POWER_V1:
    case CALLS_POWER_V2:
        return on_power(&value, role);
    case CALLS_RISCV:
        return on_riscv(&value);
    case CALLS_S390X:
        return on_s390x(&value, role);
    case CALLS_UNKNOWN:
        break;
    }
    return on_another_processor(&value, role);
}

Passing passing_of_argument(const TypeGraph *graph, TypeId id)
{
    return passing_of(graph, id, AS_ARGUMENT);
}

Passing passing_of_result(const TypeGraph *graph, TypeId id)
{
    return passing_of(graph, id, AS_RESULT);
}

bool passings_differ(const Passing *first, const Passing *second)
{
    if (first->route == ROUTE_UNDETERMINED || second->route == ROUTE_UNDETERMINED)
        return false;
    if (first->route != second->route || first->piece_count != second->piece_count)
        return true;
    for (unsigned i = 0; i < first->piece_count; i++) {
        Piece one = first->pieces[i];
        Piece other = second->pieces[i];
        if (one.file != other.file || one.offset != other.offset || one.size != other.size)
            return true;
    }
    return false;
}

bool result_can_be_ignored(const TypeGraph *graph, TypeId id)
{
    /* A hidden pointer is missing from an old call, and the x87 stack has to be popped. x86 returns
     * a vector in memory unless the build has registers that wide, which on i386 it may lack. */
    Passing passing = passing_of_result(graph, id);
    uint64_t widest_vector = graph->target->calling_rules == CALLS_I386 ? 0 : QUADWORD;
    for (const Piece *piece = passing.pieces; piece < passing.pieces + passing.piece_count; piece++)
        if (piece->file == REGISTER_X87 ||
            (piece->file == REGISTER_VECTOR && piece->size > widest_vector))
            return false;
    return passing.route == ROUTE_REGISTERS;
}

bool is_widened_by_sign(const TypeGraph *graph, TypeId id)
{
    /* riscv64 widens an int too, but an unsigned one in the same way. */
    const Type *type = type_resolved(graph, id);
    CallingRules rules = graph->target->calling_rules;
    bool widens_int = rules == CALLS_POWER_V1 || rules == CALLS_POWER_V2 || rules == CALLS_S390X;
    return (type->kind == TYPE_INTEGER || type->kind == TYPE_ENUM) &&
           type_resolve(graph, id) != ID_BOOL && type->size < (widens_int ? DOUBLEWORD : WORD);
}

const char *spell_passing(Arena *arena, const Passing *passing)
{
    static const char *const routes[] = {[ROUTE_UNDETERMINED] = "undetermined",
                                         [ROUTE_REGISTERS] = "no register",
                                         [ROUTE_STACK] = "memory",
                                         [ROUTE_ADDRESS] = "the address of a copy"};
    static const char *const files[] = {[REGISTER_INTEGER] = "integer",
                                        [REGISTER_FLOAT] = "floating-point",
                                        [REGISTER_VECTOR] = "vector",
                                        [REGISTER_X87] = "x87"};
    unsigned count = passing->piece_count;
    if (!count)
        return routes[passing->route];
    RegisterFile first = passing->pieces[0].file;
    RegisterFile last = passing->pieces[count - 1].file;
    if (first != last)
        return arena_printf(arena, "%s, then %s registers", files[first], files[last]);
    return count == 1 ? arena_printf(arena, "one %s register", files[first])
                      : arena_printf(arena, "%u %s registers", count, files[first]);
}
