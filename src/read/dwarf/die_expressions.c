/* Evaluates the DWARF expressions that give an address, an offset or a vtable slot.
 *
 * An expression is a program for a stack machine. Those that we need only push constants and add
 * them: `DW_OP_addrx 3, DW_OP_plus_uconst 8` is a variable inside a merged block. Any other
 * operation needs a running process, or describes a value and not its place, as in
 * `DW_OP_addrx 0, DW_OP_deref_size 1, DW_OP_stack_value`. Such an expression has no result here. */
#include "libdwarf_shim.h"

enum { DEEPEST_STACK = 4 };

typedef struct Machine {
    const Die *die;
    Bytes left;
    uint64_t stack[DEEPEST_STACK];
    size_t depth;
} Machine;

static Number take_fixed(Machine *machine, size_t size)
{
    Bytes left = machine->left;
    if (left.size < size)
        return (Number){0};
    machine->left = (Bytes){left.data + size, left.size - size};
    return (Number){read_integer(left.data, size, machine->die->file->object->big_endian), true};
}

static Number take_operand(Machine *machine)
{
    bool is_present = machine->left.size > 0;
    return (Number){take_leb128(&machine->left, false), is_present};
}

static Number address_at(const Die *die, Number index)
{
    Dwarf_Addr address = 0;
    if (!index.is_present)
        return index;
    if (die->file->object->is_split)
        return indexed_address(die->file, index.value);
    bool found =
        CALL(die->file, dwarf_debug_addr_index_to_addr, die->handle, index.value, &address);
    return (Number){address, found};
}

static Number pop(Machine *machine)
{
    return machine->depth ? (Number){machine->stack[--machine->depth], true} : (Number){0};
}

static Number add_to_top(Machine *machine, Number addend)
{
    Number top = pop(machine);
    return (Number){top.value + addend.value, top.is_present && addend.is_present};
}

/* Returns what the next operation pushes. */
static Number step(Machine *machine)
{
    uint64_t operation = take_fixed(machine, 1).value;
    switch (operation) {
    case DW_OP_addr:
        return take_fixed(machine, machine->die->file->object->is_64_bit ? 8 : 4);
    case DW_OP_addrx:
    case DW_OP_GNU_addr_index:
        return address_at(machine->die, take_operand(machine));
    case DW_OP_const1u:
    case DW_OP_const2u:
    case DW_OP_const4u:
    case DW_OP_const8u:
        return take_fixed(machine, (size_t)1 << (operation - DW_OP_const1u) / 2);
    case DW_OP_constu:
        return take_operand(machine);
    case DW_OP_plus:
        return add_to_top(machine, pop(machine));
    case DW_OP_plus_uconst:
        return add_to_top(machine, take_operand(machine));
    default:
        return (Number){operation - DW_OP_lit0,
                        operation >= DW_OP_lit0 && operation <= DW_OP_lit31};
    }
}

/* Empty for a list of locations. */
static Bytes expression_of(const Die *die, Dwarf_Attribute attribute)
{
    DwarfFile *file = die->file;
    Dwarf_Half form = attribute_form(file, attribute);
    Dwarf_Unsigned size = 0;
    Dwarf_Ptr start = NULL;
    Dwarf_Block *block = NULL;
    if (form == DW_FORM_exprloc) {
        CALL(file, dwarf_formexprloc, attribute, &size, &start);
    } else if ((form == DW_FORM_block1 || form == DW_FORM_block2 || form == DW_FORM_block4 ||
                form == DW_FORM_block) &&
               CALL(file, dwarf_formblock, attribute, &block)) {
        size = block->bl_len;
        start = block->bl_data;
        dwarf_dealloc(die->window->debug, block, DW_DLA_BLOCK);
    }
    return (Bytes){start, start ? (size_t)size : 0};
}

/* The stack starts with that many zeros on it. */
static Number evaluate(const Die *die, Dwarf_Attribute attribute, size_t zeros)
{
    Machine machine = {.die = die, .left = expression_of(die, attribute), .depth = zeros};
    if (!machine.left.size)
        return (Number){0};
    while (machine.left.size) {
        Number pushed = step(&machine);
        if (!pushed.is_present || machine.depth == DEEPEST_STACK)
            return (Number){0};
        machine.stack[machine.depth++] = pushed.value;
    }
    return pop(&machine);
}

Number value_expression(const Die *die, Dwarf_Attribute attribute)
{
    return evaluate(die, attribute, 0);
}

Number offset_expression(const Die *die, Dwarf_Attribute attribute)
{
    return evaluate(die, attribute, 1);
}
