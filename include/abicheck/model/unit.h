/* What the front end learns from a source file and the files it includes. */
#pragma once

#include "abicheck/model/code_use.h"
#include "abicheck/model/digest.h"
#include "abicheck/model/outline.h"

/* A call, or a use of a marker macro, in a function's body. */
typedef struct Call {
    const char *callee;
    Strings arguments;
    Location where;
    Span extent; /* from the name to the closing parenthesis */
    bool is_reachable;
    bool is_conditional;  /* under an #if that could not be decided */
    bool result_returned; /* directly or through a local */
} Call;

/* An assignment to a parameter, or a local that hides one. */
typedef struct ParameterWrite {
    const char *parameter;
    Location where;
    bool always_happens;
    size_t calls_before;
} ParameterWrite;

typedef struct Body {
    VEC(Call) calls; /* only of the names asked for */
    VEC(ParameterWrite) writes;

} Body;

typedef struct Declaration {
    const char *name;
    const char *symbol; /* the name, or its `asm` label */
    TypeId type;
    Location where;
    Span extent;      /* from the first specifier to the `;` or `}` */
    Span result;      /* the result type */
    Span parameters;  /* between the parentheses */
    const Body *body; /* when a definition's body was asked for */
    uint32_t region;  /* equal for declarations under the same undecided #if branch; else 0 */
    uint32_t align;   /* that an attribute states; else 0 */
    bool is_function : 1;
    bool is_definition : 1;
    bool is_static : 1; /* or inline: clients need no symbol for it */
    bool is_inline_variable : 1;
    bool is_thread_local : 1;
    bool is_hidden : 1;
    bool has_c_linkage : 1;      /* by itself or by its block */
    bool inherits_c_linkage : 1; /* from an earlier declaration */
    bool has_export_macro : 1;
    bool is_in_namespace : 1;
    bool is_beta : 1;
    bool is_deprecated : 1;
} Declaration;

static inline SymbolKind declared_kind(const Declaration *declaration)
{
    if (declaration->is_function)
        return SYMBOL_FUNCTION;
    return declaration->is_thread_local ? SYMBOL_TLS : SYMBOL_DATA;
}

typedef struct MacroDefinition {
    const char *name;
    const char *replacement;
    Location where;
    Location undone_at;   /* an #undef, if one follows */
    Location replaced_at; /* a second #define, if one follows */
    Span extent;          /* the directive, without its line end */
    bool is_function_like;
    bool is_conditional;
} MacroDefinition;

/* An object-like macro that expands to a number or a string. */
typedef struct Constant {
    const char *name;
    const char *value; /* one spelling for each value; NULL when undetermined */
    Location where;
    bool is_beta;
    bool is_private; /* in its class, and named by inline code */
    /* In an Abi: the shortest end of its header's path that no other public header has. NULL if
     * unknown. */
    const char *header;
    uint32_t order; /* in an Abi: its place among the constants of that header, from 0 */
    Strings uses;   /* the first few public macros that its expansion goes through, sorted */
} Constant;
typedef VEC(Constant) Constants;

typedef enum InlineKind {
    INLINE_FUNCTION,
    INLINE_FUNCTION_MACRO,
    INLINE_OBJECT_MACRO, /* one that is no constant, such as an initializer */
    INLINE_VALUE,        /* a `static const` that is no plain number */
    INLINE_KIND_COUNT
} InlineKind;

/* What a public header has compiled into its clients. */
typedef struct InlineCode {
    const char *name;
    const char *digest; /* of its tokens; NULL when undetermined */
    const char *header; /* as a constant's */
    Calls calls;        /* of all its overloads */
    Strings uses;       /* the private members whose symbols a C++ body may need, sorted */
    Location where;
    InlineKind kind;
    bool is_beta, is_conditional, is_deprecated;
    bool is_private; /* in its class */
} InlineCode;
typedef VEC(InlineCode) InlineCodes;

typedef struct Remark {
    const char *text;
    Location where;
} Remark;
typedef VEC(Remark) Remarks;

/* Text that is compiled only while a macro which a build may set has its present state. */
typedef struct SwitchedText {
    const SourceFile *file;
    Span extent;
    const char *macro;
} SwitchedText;

typedef struct Unit {
    const SourceFile *file;
    TypeGraph *types;
    VEC(Declaration) declarations;
    VEC(MacroDefinition *) macros; /* only the names asked for */
    Constants constants;
    InlineCodes inline_code; /* read along with the constants */
    Map dead_names; /* to the Location of a name asked for, in a branch that is never compiled */
    VEC(SwitchedText) switched; /* read along with `dead_names` */
    Remarks missing_includes;
    Strings
        absent_system_headers; /* missing too, as this machine has no C library for the target */
    Remarks error_directives;  /* #error lines that a compiler would reach */
    /* What the public headers declare and the front end did not read. Each text is a short phrase
     * that names the thing and the cause. */
    Remarks passed_over;
    Digests digests;          /* read along with the constants */
    CodeUses code_uses;       /* likewise, but CODE_TESTS always has each name that an #if tests */
    bool has_beta_inside;     /* the beta macro does more than add whole declarations */
    bool has_typed_constants; /* see FACT_TYPED_CONSTANTS */
    Outline outline;
    /* The words of the branches that a later C++ standard may switch on. The number of each is 1
     * if such a branch defines it as a macro. */
    Map newer_words;
    /* Of the public headers. */
    bool offers_cxx;       /* they have classes, namespaces or functions with C++ linkage */
    bool uses_cxx;         /* they have some construct that C lacks */
    bool guards_c_linkage; /* they say `extern "C"` to C++, and were read as C */

    bool awaits_newer_standard; /* a later C++ standard may take another branch in them */
    bool hides_cxx;             /* they keep declarations for `__cplusplus`, and were read as C */
} Unit;

/* `unit` may be NULL. */
static inline bool offers_classes(const Unit *unit)
{
    return unit && unit->outline.is_read && unit->offers_cxx;
}

static inline bool declares_cxx_symbols(const Unit *unit)
{
    return offers_classes(unit) && unit->outline.symbols.count;
}
