/* A struct, union or class while its members are read. */
#pragma once

#include "parser.h"

#include "abicheck/platform/layout.h"

/* What stands between `struct` and `{`. */
typedef struct ClassHead {
    const Token *keyword;
    const Token *tag;   /* NULL if it has none */
    const Token *bases; /* the `:`, or NULL */
    NameScope *owner;   /* of a qualified tag */
    const char
        *specialization; /* the tag in full, if it has template arguments or an unknown scope */
    bool is_final, is_hidden;
} ClassHead;

typedef struct RecordBody {
    Parser *parser;
    Type *record;
    const Token *open;
    Fields fields;
    struct Class *class; /* NULL in C */
    Members virtuals, constructors;
    Map name_order;         /* each function's name, to 1 + the place of its first declaration */
    VEC(Member *) unplaced; /* the virtual functions that get Microsoft's slots at the end */
} RecordBody;

/* The cursor is on the `{`. */
void parse_record_body(Parser *parser, Type *record, Attributes *attributes, struct Class *class);
void add_field(RecordBody *body, const Declarator *declarator, const Token *start);
Member member_at(const Parser *parser, const Token *token, const Token *open);
void leave_undetermined(Parser *parser, Type *record, const Token *where, const char *cause);
