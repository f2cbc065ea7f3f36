/* The state that the declaration parser's parts share.
 *
 * A syntax error records itself and moves the cursor to the end of the tokens, which unwinds every
 * loop. The top level then decides whether the declaration mattered, and skips it if not.
 * Whatever is skipped in a public header is noted with `pass_over`. */
#pragma once

#include "evaluate.h"
#include "preprocessor.h"

typedef struct NameScope NameScope;

typedef struct Attributes {
    const char *convention;
    const char *asm_label;
    uint64_t vector_size;
    uint32_t align;
    uint32_t declspec_align; /* also in `align`; before `struct`, it belongs to the struct */
    uint8_t mode_size;
    bool has_float_mode, has_visibility, is_thread_local;
    bool is_packed, is_hidden, has_export_macro, is_deprecated;
    bool has_unknown_macro; /* which might be any attribute, or declare members */
    bool is_undetermined;   /* one changes the layout, and we cannot tell how */
} Attributes;

typedef struct Specifiers {
    Attributes attributes;
    TypeId type;
    const Token *type_start;
    bool is_typedef, is_static, is_inline, is_constexpr, is_thread_local;
    bool is_extern, is_virtual, is_friend, is_explicit;
    bool starts_constant;  /* `__thread` or `constinit`: no code sets it up */
    bool says_c, says_cxx; /* extern "C", extern "C++" */
} Specifiers;

typedef struct Declarator {
    const Token *name;        /* NULL when abstract */
    const char *own_name;     /* its text, or all of `operator==` or `~Box` */
    const char *written_name; /* in full, if it has a scope or template arguments; else NULL */
    TypeId type;
    TypeId converts_to;
    Attributes attributes; /* its own and the specifiers' */
    const Token *parameters_open, *parameters_close;
    const Token *reference_qualifier;
    bool is_qualified_name;
    bool says_override, says_final, says_noexcept, is_pack;
    bool bound_is_static; /* of the array that it declares */
} Declarator;

/* One step from a declared name out to its base type. */
typedef struct Derivation {
    Type type; /* until it is applied, a pointer to a member has its class as `target` */
    const Token *open, *close; /* around the parameters */
    bool bound_is_static;
} Derivation;

typedef struct Scope {
    const Token *origin;
    NameScope *outer;
    bool has_c_linkage, is_namespace;
} Scope;

/* A body, an initializer or a default argument in a public header. */
typedef struct ClientCode {
    const OutlinedSymbol *function; /* whose body it is; may be NULL */
    const struct Class *class;
    const Token *begin, *end;
    bool makes_its_class; /* by returning it */
    bool is_dead;         /* nothing that clients compile calls it */
    bool waits_for_use;   /* the function is private, and only its name could call it */
} ClientCode;

/* A declaration under an undecided #if. */
typedef struct Alternative {
    const Token *name;
    DigestKind kind;
    TypeId type; /* NO_TYPE for a struct or an enum, each of which is a type of its own anyway */
} Alternative;

typedef struct Parser {
    Preprocessor *pp;
    Arena *arena;
    Arena passing; /* for what only the declaration at hand needs */
    TypeGraph *types;
    Unit *unit;
    const Token *at, *end, *unit_end;
    const Token *problem_at;
    const char *problem;
    unsigned depth;
    bool has_unknown_cast;  /* in the expression at hand */
    TypeId stand_in;        /* for the type of such a cast */
    size_t fields_searched; /* by offsetof */
    size_t tokens_reread;   /* after syntax errors */
    VEC(Scope) scopes;
    VEC(Derivation) derivations;
    Members parameters;       /* a stack, shared by nested lists */
    unsigned parameter_depth; /* of lists of parameters or template arguments */
    unsigned signature_depth; /* of the former alone */
    unsigned substitution_depth;
    size_t substitutions; /* inside templates */
    VEC(const Token *) unknown_macros;
    Residues residues;     /* of the declarations under way */
    size_t residues_taken; /* of the preprocessor's */
    Map alternatives;      /* a qualified name to a list of them */
    Map inline_names;      /* to its place in the unit's inline code, from 1 */
    Map constexpr_digests; /* a function's own name to a digest of its bodies, and of those they
                              call */

    Map deprecation_texts; /* as they are spelled */
    NameScope *scope;      /* in which names are looked up */
    VEC(NameScope *) search_queue;
    size_t scopes_searched;
    /* To the OutlinedSymbol that a later declaration would repeat, unless it is the latest of its
     * name. Most names have only that one. */
    Map overloads;
    Map instances; /* a key to the OutlinedSymbols of its instances that have no body yet */
    Map friends_of_templates; /* a name to the CxxNames of its overloads that they define */
    VEC(ClientCode) client_code;
    NumberMap dead_bodies; /* the `{` of each that is dead, to the number of tokens after it */
    VEC(struct Class *) secretive_classes; /* those with private functions or constants */
    VEC(struct Class *) guarded_classes;   /* those with private types or pointers */
    VEC(SavedBinding) unfolded;            /* the macros that stand for their values for now */
} Parser;

/* parser.c */
void parse_unit(Parser *parser);

void syntax_error(Parser *parser, const char *expected);

void expect_word(Parser *parser, unsigned word, const char *expected);
bool descend(Parser *parser); /* pair a true result with `parser->depth--` */
/* An empty declaration or a static assertion. */
bool declares_nothing(const Token *start);
const Token *declaration_end(const Token *start);
/* Fails once too many tokens have been read a second time. */
void count_rereading(Parser *parser, const Token *where, size_t count);
/* Forgets the syntax error, if any, and goes on after the declaration [start, end). */
void skip_declaration(Parser *parser, const Token *start, const Token *end);
Location here(const Parser *parser, const Token *token);
/* Empty if a macro gave either token, since then no text can be rewritten. */
Span span_of(const Token *first, const Token *last);
/* Whether an undecided #if or a missing include could put other tokens there. */
bool is_doubtful_between(const Token *begin, const Token *end);
/* The start of [begin, end), up to its body, to name it in a remark. */
const char *excerpt(Parser *parser, const Token *begin, const Token *end);
/* Steps over an unexplained name and its arguments, and notes it. */
const Token *skip_unknown_macro(Parser *parser, const Token *name, bool has_arguments);

/* For a construct that C does not have. */
void note_cxx(Parser *parser, const Token *token);
/* For one that also makes the API a C++ one. */
void note_cxx_api(Parser *parser, const Token *token);

/* declarations.c */
void parse_declaration(Parser *parser);
void declare_typedef(Parser *parser, const Token *name, TypeId target,
                     const Attributes *attributes);
/* The cursor is on the `=`, `{` or `(`. */
void parse_initializer(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
bool is_hidden(const Declarator *declarator);
/* An asm label or a visibility on one declaration holds for all that declare the name. */
void share_symbol_marks(Parser *parser);

/* residues.c. `first` is a count of `parser->residues`: those from there on are meant. */
void add_residue(Parser *parser, const Token *begin, const Token *end);
/* A value that calls the function just defined, and cannot be worked out, hangs on its body. */
void note_constexpr_body(Parser *parser, const Token *name, const Token *begin);
/* For what no tokens spell out, such as the packing in force. */
void add_noted_residue(Parser *parser, uint64_t value, const char *excerpt, const Token *where);
/* Takes over what the preprocessor has kept from the tokens before `end`; NULL means all. */
void take_skipped_text(Parser *parser, const Token *end);
/* Ties them to a member, so that moving the text to another is a change. */
void tie_residues(Parser *parser, size_t first, const char *name);
void merge_residues(Parser *parser, size_t first);
/* Records them as a name's digests, and leaves them in the list. */
void record_residues(Parser *parser, size_t first, DigestKind kind, const char *name);
/* The same, and takes them off. */
void claim_residues(Parser *parser, size_t first, DigestKind kind, const char *name);
/* For a declaration that is skipped, in place of its residues from `first` on. */
void digest_declaration(Parser *parser, size_t first, const Token *begin, const Token *end);
void note_unknown_macro(Parser *parser, const Token *name, const Token *end);
void note_alternative(Parser *parser, const char *name, Alternative alternative);
void settle_alternatives(Parser *parser);
void order_skipped_text(Parser *parser);

/* cxx/scopes.c */
const Binding *find_scoped(Parser *parser, Name *name);

/* What a name means at the cursor; an empty binding if nothing. */
static inline const Binding *meaning_of(Parser *parser, Name *name)
{
    return name->is_scoped ? find_scoped(parser, name) : &name->binding;
}

static inline bool is_in_public_file(const Parser *parser, const Token *token)
{
    return parser->pp->files.items[token->file]->source->is_public;
}

static inline bool is_in_system_file(const Parser *parser, const Token *token)
{
    return parser->pp->files.items[token->file]->is_system;
}

static inline bool declares_function(const Parser *parser, const Declarator *declarator)
{
    return type_resolved(parser->types, declarator->type)->kind == TYPE_FUNCTION;
}

static inline bool accept_word(Parser *parser, unsigned word)
{
    if (parser->at->word != word)
        return false;
    parser->at++;
    return true;
}

/* specifiers.c */
void parse_specifiers(Parser *parser, Specifiers *specifiers);
bool starts_type(Parser *parser, const Token *token);
TypeId type_of_binding(Parser *parser, const Binding *binding);
/* Knows the standard typedefs too. */
TypeId global_type_named(Parser *parser, Name *name);

static inline bool may_start_attribute(const Token *token)
{
    return (token->word >= WORD_NO_EFFECT && token->word <= WORD_ALIGNAS) ||
           token->word == WORD_ASM || token->word == '[' || token->name->marker == MARKER_EXPORT;
}

/* attributes.c: false if there was none. */
bool parse_attribute_run(Parser *parser, Attributes *attributes);

static inline bool parse_attributes(Parser *parser, Attributes *attributes)
{
    return may_start_attribute(parser->at) && parse_attribute_run(parser, attributes);
}
TypeId apply_type_attributes(Parser *parser, TypeId type, const Attributes *attributes);

/* declarator.c */
void parse_declarator(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
TypeId parse_type_name(Parser *parser);
TypeId parse_pointer_operators(Parser *parser, TypeId type);
/* From the start of `C::*`, the token after it; else NULL. */
const Token *token_after_member_pointer(const Token *token);

/* tagged.c */
TypeId parse_tagged_type(Parser *parser, uint32_t declspec_align);

/* constant.c */
Value value_cast(const Parser *parser, TypeId id, Value operand);
/* Reads up to one of `stops`. What it cannot evaluate is uncertain. */
Value parse_constant(Parser *parser, const char *stops);
/* Leaves the cursor where it was. Returns where the expression ends, or NULL if it is none. */
const Token *try_constant(Parser *parser, Value *value);
/* NO_TYPE unless an integer constant fills the parentheses. */
TypeId type_of_constant(Parser *parser);

/* named_constants.c */
void add_constant(Parser *parser, const Token *name, Value value);
/* The cursor is on a `=`. Reads it and what follows only if that is a string. */
bool parse_string_constant(Parser *parser, const Token *name);
void collect_macro_constants(Parser *parser);

/* inline_code.c */
/* For the body or initializer from `begin` to the cursor. Returns whether it was recorded. */
bool note_inline_definition(Parser *parser, const char *name, const Declarator *declarator,
                            const Token *begin);
/* For a macro that is no constant, with its expansion. */
void note_object_macro(Parser *parser, const Macro *macro, const Token *begin, const Token *end);
void note_function_macros(Parser *parser);

/* code_uses.c */
void note_code_uses(Parser *parser, const Token *begin, const Token *end, bool is_expanded);

/* body.c */
const Body *read_body(Parser *parser, const Token *open, const Type *function);
