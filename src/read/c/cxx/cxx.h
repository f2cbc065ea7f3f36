/* The C++ that the front end knows beyond C: enough to outline a library's classes and to name its
 * symbols. It looks names up as a compiler does, and instantiates no template, so an instance of
 * one is known by its name alone. */
#pragma once

#include "../record.h"

typedef struct TemplateParameter {
    Name *name;          /* may be NULL */
    TokenRange fallback; /* its default; `begin` may be NULL */
} TemplateParameter;

/* What it takes to put arguments in the place of a template's parameters. */
typedef struct Template {
    NameScope *scope; /* around it */
    VEC(TemplateParameter) parameters;
    TokenRange aliased; /* of an alias; else `begin` is NULL */
    bool has_pack, has_default;
} Template;

/* Where names are declared: a namespace, a class, an enum or a template's parameter list. */
struct NameScope {
    const char *name; /* qualified, without template arguments; NULL if it has none */
    NameScope *parent;
    NameScope *home; /* takes the declarations made in it; all but a lens are their own */
    Map names;       /* a spelling to its Binding here */
    VEC(NameScope *) nominated; /* its bases, or inline namespaces and those of `using namespace` */
    struct Class *class;
    Template *template;           /* whose parameters it declares; may be NULL */
    uint32_t stamp;               /* of the last search */
    uint32_t template_parameters; /* here and in the scopes around it */
    bool is_template;             /* or inside one */
    bool specializes;             /* it follows `template <>` */
    bool is_internal;             /* nothing in it has a symbol that others could name */
};

/* A::B<C>::D */
typedef struct QualifiedName {
    const Token *last;      /* D, or the `~` or `operator` in its place */
    const Token *end;       /* after a plain name and its template arguments */
    const Binding *binding; /* of D; NULL if unknown */
    NameScope *owner;       /* A::B; NULL if unknown, or if the name has one part */
    const char *spelling; /* in full, as far as the scopes are known; gone after the declaration */
    TypeId meant;         /* by an instance of an alias, which then has no binding; else NO_TYPE */
    bool is_qualified;
    bool has_arguments; /* in any part */
} QualifiedName;

/* Whether the Itanium ABI counts a class as plain old data, which keeps its tail padding. */
typedef enum Plainness { PLAIN, PLAIN_TO_SOME_COMPILERS, NOT_PLAIN } Plainness;

typedef enum Special {
    SPECIAL_NONE,
    SPECIAL_CONSTRUCTOR,
    SPECIAL_COPY_CONSTRUCTOR,
    SPECIAL_MOVE_CONSTRUCTOR,
    SPECIAL_COPY_ASSIGNMENT,
    SPECIAL_MOVE_ASSIGNMENT,
    SPECIAL_DESTRUCTOR,
} Special;

/* What follows a function's declarator. */
typedef enum Ending {
    ENDING_NONE,
    ENDING_BODY,
    ENDING_PURE,
    ENDING_DEFAULTED,
    ENDING_DELETED,
} Ending;

typedef struct PrivateUse PrivateUse;

typedef struct Base {
    struct Class *class; /* NULL if it is known by name only */
    Member member;
} Base;

/* How a field holds a class that its declaration names. A scalar, and any other member, has none.
 */
typedef enum MemberReach { REACH_NONE, REACH_THROUGH_TEMPLATE, REACH_BY_VALUE } MemberReach;

/* The tokens of one declaration in a class, or of a member's body after it. */
typedef struct MemberText {
    const Token *begin, *end;
    MemberReach reach;
    bool is_private; /* and not virtual */
    bool is_shown;
} MemberText;

typedef struct Class {
    NameScope *scope;
    const char *own_name;
    const char *arguments; /* `<int>` if it is an explicit specialization; else NULL */
    TypeId id;
    struct Class *outer;
    OutlinedClass *outline; /* NULL unless a public header defines it under a name */
    Access access;          /* of what comes next */
    VEC(Base) bases;
    Map virtuals_by_key;         /* to a Member; also has a destructor that is implicit */
    const struct Class *primary; /* the base whose vtable it continues */
    uint32_t slot_count;         /* SLOT_UNDETERMINED once a part is unknown */

    Map privates;               /* a word that inline code could name them by, to a PrivateUse */
    unsigned declared, deleted; /* a bit for each Special */
    uint64_t data_size;         /* where a derived class goes on, in bytes; 0 if that is unknown */
    VEC(MemberText) texts;
    VEC(struct Class *) private_classes;
    TypeIds private_enums;
    Strings friends;         /* their own names */
    bool has_inline_special; /* a constructor, a destructor or an assignment that clients compile */
    bool is_part_of_inline_special; /* a base or a field of a class that has one, maybe implicit */
    bool has_initializers;          /* of fields */
    bool is_default_made;           /* it says `= default` of its default constructor */
    bool has_inline_constructor;
    bool has_unique_field;    /* a `std::unique_ptr`, with which it has no implicit copy */
    bool befriends_strangers; /* code that no header of the library shows */
    Plainness plainness;
    bool is_guarded;     /* it is among the parser's `guarded_classes` */
    bool hides_its_copy; /* the copy constructor is not public */
    bool is_final, is_dynamic, is_empty, is_hidden;
    bool starts_empty, ends_empty; /* with a part of no size, in Microsoft's layout */
    bool has_virtual_base, has_virtual_destructor, has_empty_part, has_friends;
    bool has_own_copying; /* a destructor, or a copy or move constructor, that is not trivial */
} Class;

static inline Class *current_class(const Parser *parser)
{
    return parser->scope->home->class;
}

static inline bool is_private_here(const Parser *parser)
{
    const Class *class = current_class(parser);
    return class &&
           (class->access == ACCESS_PRIVATE || type_at(parser->types, class->id)->is_private);
}

/* scopes.c */
NameScope *scope_new(Parser *parser, NameScope *parent, const char *own_name);
/* A lens is a scope that shows the names of `seen` and the scopes around it, and sends declarations
 * to `seen`. The parameters of `void Box::fill(Part)` are read through one, to find Box::Part. */
NameScope *lens_new(Parser *parser, NameScope *seen);
void nominate(Parser *parser, NameScope *scope, NameScope *nominated);
NameScope *nearest_namespace(NameScope *scope);
/* The one that takes a declaration at the cursor. */
NameScope *home_scope(const Parser *parser);
/* Of this scope alone; empty if it lacks the name. */
const Binding *binding_in(const NameScope *scope, Name *name);
Binding *declare_in(Parser *parser, NameScope *scope, Name *name);
/* False, and the reading fails, once searches have taken too long. */
bool take_search_step(Parser *parser);
/* NULL if neither the scope nor one that it nominates has the name. */
const Binding *find_in(Parser *parser, NameScope *scope, Name *name);
/* What a name means before `::`, where only a namespace or a type can stand. */
const Binding *meaning_as_scope(Parser *parser, Name *name);
NameScope *scope_of_type(const Parser *parser, TypeId type);
NameScope *scope_of_binding(const Parser *parser, const Binding *binding);
void attach_scope(Parser *parser, TypeId type, NameScope *scope);
const char *qualify(Parser *parser, const NameScope *scope, const char *name);

/* namespaces.c */
/* From the token after `namespace` to its `{`. */
void open_namespace(Parser *parser, const Token *token, bool is_inline);
/* `using` in each of its forms, and a namespace's alias. False for anything else. */
bool parse_name_import(Parser *parser);

/* names.c */
QualifiedName read_qualified_name(Parser *parser, const Token *start);
/* For a name without template arguments. NULL if it is unknown. */
const Binding *look_up_path(Parser *parser, const Token *start, const Token **end);
TypeId parse_qualified_type(Parser *parser);
void parse_declarator_name(Parser *parser, Declarator *declarator);
/* Whether a constructor, a destructor or a conversion starts here, none of which has a type. */
bool starts_special_member(const Parser *parser, const Token *token);
/* As `token_find`, but a comma between template arguments is no stop. */
const Token *token_after_expression(Parser *parser, const Token *token, const char *stops);

/* arguments.c */
/* A copy that outlasts its unit. */
TokenRange keep_tokens(Parser *parser, const Token *begin, const Token *end);
/* Copies what is between `<` and `>`. Of a `>>` at the end, the copy gets the first half. */
TokenRange copy_inside_angles(Parser *parser, Tokens *copy, const Token *open, const Token *end);
void note_template(Parser *parser, TypeId id, const Template *template);
/* `spelling` ends in the template's name, and `binding` is its meaning or NULL. Returns the type
 * that an alias stands for, or the one that a `std::conditional` chooses; else NO_TYPE. */
TypeId add_template_arguments(Parser *parser, Text *spelling, const Binding *binding,
                              const Token *open, const Token *end);

/* signatures.c: types as the demangler prints them. */
/* The text is gone after the declaration. */
const char *spell_demangled(Parser *parser, TypeId type);
void add_demangled(Parser *parser, Text *text, TypeId type);
/* The parameters and what qualifies `this`; "" for a variable. Gone after the declaration. */
const char *spell_call_shape(Parser *parser, const Declarator *declarator);

/* templates.c: the cursor is on `template` or `extern template`. `body` is NULL outside a class. */
void parse_template(Parser *parser, RecordBody *body);
/* Steps over a `requires` clause, if one starts at the cursor. */
void skip_constraint(Parser *parser);

/* classes.c */
bool parse_access_label(Parser *parser);
void make_less_plain(Class *class, Plainness plainness);
Class *begin_class(Parser *parser, TypeId id, const ClassHead *head);
void finish_class(RecordBody *body, RecordAttributes attributes);

/* members.c */
void parse_class_member(RecordBody *body);
void parse_member_of_class(RecordBody *body, const Token *start);

/* virtuals.c */
void inherit_virtuals(Class *class);
/* Returns whether the function is virtual. */
bool note_virtual(RecordBody *body, const Specifiers *specifiers, const Declarator *declarator,
                  Ending ending);
/* Once the body is read: the slots of an implicit destructor, and all of Microsoft's. */
void finish_virtuals(RecordBody *body);

/* symbols.c */
/* Steps over a function's body, or its `= 0`, `= default` or `= delete`. */
Ending parse_ending(Parser *parser);
/* For a function or variable whose ending or initializer runs from `begin` to the cursor. */
void outline_symbol(Parser *parser, const Specifiers *specifiers, const Declarator *declarator,
                    const Token *begin, Ending ending);
const char *signature_of(Parser *parser, const Declarator *declarator, bool is_friend);
void outline_instance(Parser *parser, const char *signature, TypeId type, const Token *where);
OutlinedClass *outline_class(Parser *parser, const char *name, const Token *where);
void note_unread(Parser *parser, const Token *begin, const Token *end);
void finish_outline(Parser *parser);

/* formulas.c */
typedef struct Formula Formula;
/* For a function whose body runs from `body` to the cursor. */
void note_formula(Parser *parser, const Specifiers *specifiers, const Declarator *declarator,
                  const Token *body);
/* The evaluator is on the call's `(`. */
Value call_formula(Evaluator *evaluator, Formula *formula);

/* instances.c */
void find_instances(Parser *parser);

/* sealed.c */
/* For the member that ends at the cursor, and has added the fields from `first_field` on. */
void note_member_text(RecordBody *body, MemberText text, size_t first_field);
/* For a class or an enum that the current class defines in private. `class` is NULL for an enum. */
void note_private_type(Parser *parser, Class *outer, Class *class, TypeId id);
void seal_private_types(Parser *parser);

/* access.c */
void note_private(Parser *parser, Class *class, const Declarator *declarator,
                  OutlinedSymbol *symbol);
void note_private_constant(Parser *parser, Class *class, const char *word, Constant constant);
/* False for a constructor, a destructor and an operator. */
bool is_called_by_name(const Class *class, const Declarator *declarator);
/* Code that clients compile, which ends at the cursor. */
void note_client_code(Parser *parser, ClientCode code);
void settle_private_uses(Parser *parser);
void note_called_functions(Parser *parser);
