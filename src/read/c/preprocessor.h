/* The state that the preprocessor's parts share: directives, conditions, expansion and includes. */
#pragma once

#include "lexer.h"
#include "trial.h"

#include "abicheck/base/limits.h"

typedef struct Macro {
    Name *name;
    Token *body;
    Name **parameters;
    uint32_t body_count, parameter_count;
    Token origin;
    MacroDefinition *record; /* when the name is watched */
    bool is_function_like, is_variadic;
    bool is_expanding;
    bool may_be_undefined;              /* defined, or undefined, under an undecided #if */
    bool is_doubtful;                   /* undecided branches define it differently */
    uint16_t first_region, last_region; /* undecided branches may give it several definitions */
} Macro;

typedef struct IncludedFile {
    SourceFile *source;
    const char *folder;                      /* absolute */
    Name *guard;                             /* while this macro is defined the file adds nothing */
    VEC(struct IncludedFile *) own_includes; /* those that are public if this file is */
    unsigned delays, failures;               /* of trials, that it has caused */
    const char *setback;                     /* what went wrong in the latest of them */
    uint16_t index;
    bool is_system;
} IncludedFile;

/* What the enclosing #if branches mean for the tokens inside. */
typedef struct Branch {
    uint16_t region;
    bool is_beta;
    bool is_guess;    /* read in place of its alternatives */
    bool is_unlikely; /* dead if every unknown macro is undefined */
} Branch;

/* How far the output has come, to tell whether a declaration is under way. */
typedef struct OutputMark {
    size_t count;
    int parentheses, braces;
} OutputMark;

typedef struct Conditional {
    Token origin;
    Branch outer;
    OutputMark start; /* of the branch being read */
    Name *guard;      /* the macro tested, if this is the file's first directive */
    uint16_t region_before, branch_region; /* the earlier branches' regions lie between them */
    uint8_t pack_before;
    bool is_settled; /* no later branch can be taken */
    bool is_undecided;
    bool likely_taken;
    bool takes_all_branches;
    bool seen_else;
    bool tests_cxx;
} Conditional;

typedef struct OpenFile {
    Lexer lexer;
    IncludedFile *file;
    size_t found_in; /* index into the search path, for #include_next */
    size_t conditionals_before;
    bool has_tokens;
} OpenFile;

/* Tokens to be read before the file goes on. */
typedef struct Expansion {
    Tokens tokens;
    size_t next;
    Macro *macro; /* NULL for a list expanded by itself, which ends in TOKEN_END */
} Expansion;

typedef struct SavedPack {
    const Name *label;
    uint8_t pack;
} SavedPack;

typedef struct Preprocessor {
    Arena *arena;
    FrontendOptions options;
    Names names;
    TypeGraph *types;
    const char *listed_definitions;
    Name *beta_name;
    Error *error;
    bool failed;

    VEC(IncludedFile *) files;
    Map files_by_path;
    Map search_results;
    Strings search_path;
    size_t system_from;      /* where system folders start in the search path */
    Strings public_folders;  /* that hold a named public header and no system header */
    Strings public_prefixes; /* how includes of the library's own headers begin */
    size_t include_count, included_bytes;
    bool lacks_include;

    VEC(OpenFile) open_files;
    VEC(Conditional) conditionals;
    Branch branch;
    uint16_t last_region;
    uint8_t pack;
    VEC(SavedPack) pack_stack;
    VEC(bool) hiding_stack;                          /* of the visibility pragma */
    bool has_symbol_marks;                           /* some binding has a link name or is hidden */
    bool has_foreign_byte_order, has_foreign_layout; /* by a pragma */
    VEC(SavedBinding) pushed_macros;
    unsigned counter;

    VEC(Expansion) expansions;
    VEC(Tokens) spare_lists;
    Token pending;
    bool has_pending;
    bool in_condition, hides_beta, saw_beta;
    unsigned depth;
    size_t work;

    /* The parser's, which outlive a unit as the names do. */
    struct NameScope *global_scope;
    VEC(struct NameScope *) type_scopes;
    NumberMap scope_places; /* a class or an enum to its place in `type_scopes`, from 1 */
    uint32_t search_stamp;

    Tokens output;
    OutputMark mark;
    bool doubt_next;
    VEC(Macro *) object_macros;
    VEC(Macro *) function_macros;
    VEC(const Macro *) invoked; /* since it was emptied, while no file is open */
    Map errors_met;             /* so that a file included again is not reported again */
    Unit *unit;
    const ReadOptions *reading;
    struct Trial *trial;  /* NULL unless a folder is being surveyed */
    Map contested_macros; /* a name that two headers define, to the Macro that is recorded */
} Preprocessor;

/* preprocessor.c */
void preprocess(Preprocessor *pp, IncludedFile *file);
void preprocessor_fail(Preprocessor *pp, const Token *where, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Notes, if `where` is in a public header, that something there was not read. */
void pass_over(Preprocessor *pp, const Token *where, const char *format, ...) PRINTF_LIKE(3, 4);
Location token_location(const Preprocessor *pp, const Token *token);
bool name_is_watched(const Preprocessor *pp, Name *name);
void read_file_token(Preprocessor *pp, Token *token);
Lexer *current_lexer(Preprocessor *pp);
Tokens read_line(Preprocessor *pp);

/* pragma.c */
void apply_pragma(Preprocessor *pp, const Tokens *line);

/* define.c */
void define_macro(Preprocessor *pp, const Token *hash);
void undefine_macro(Preprocessor *pp);
/* From what would follow `#define`. The macro is not bound to its name. */
Macro *macro_from_text(Preprocessor *pp, const char *definition);

/* features.c. An answer that is not certain is the likely one. */
typedef struct FeatureAnswer {
    unsigned value;
    bool is_certain;
} FeatureAnswer;
FeatureAnswer ask_for_feature(Preprocessor *pp, const Token *question, const Tokens *operand);

/* condition.c: false if `directive` is not a conditional one. */
bool handle_conditional(Preprocessor *pp, const Token *directive);
/* Whether an earlier branch of an open #if defined the macro, which no compiler would see here. */
bool is_from_other_branch(const Preprocessor *pp, const Macro *macro);
bool next_line_defines(const Lexer *lexer, const Name *name);
Token condition_operator(Preprocessor *pp, Token token);

/* expand.c. Lists come from `borrow_list` and go back through `return_list`. */
void read_unexpanded(Preprocessor *pp, Token *token);
void read_expanded(Preprocessor *pp, Token *token);
Tokens expand_list(Preprocessor *pp, const Token *tokens, size_t count);
Tokens borrow_list(Preprocessor *pp);
void return_list(Preprocessor *pp, Tokens list);
Token made_token(Preprocessor *pp, Token position, TokenKind kind, const char *spelling);

/* include.c */
void set_up_search_path(Preprocessor *pp, SourceFile *const *files, size_t count, bool are_public);
IncludedFile *register_file(Preprocessor *pp, SourceFile *source);
void open_file(Preprocessor *pp, IncludedFile *file, size_t found_in);
void include_file(Preprocessor *pp, const Token *directive);
bool include_exists(Preprocessor *pp, const Token *tokens, size_t count, bool is_next);

/* predefined.c */
const char *listed_definitions(Arena *arena, const FrontendOptions *options);
/* Gives a name that is met for the first time the meaning that the compiler has for it, if any. */
void predefine(void *preprocessor, Name *name);
/* The target's own macros and the user's, as the text of a file. */
const char *opening_directives(Arena *arena, const FrontendOptions *options);
void add_define_lines(Text *text, const Strings *defines);

/* clashes.c: two headers of a folder may define one name, if no client includes both. */
void note_macro_clash(Preprocessor *pp, Macro *older, Macro *macro);
/* Whether the type that is being defined as `name` takes the name from one at `earlier`. */
bool note_type_clash(Preprocessor *pp, const Token *name, Location earlier);
void settle_macro_clashes(Preprocessor *pp);

/* windows.c */
const char *windows_header(const char *name);
/* Whether a name that starts with `_` is of Microsoft's SAL, as `_In_opt_` is. */
bool is_source_annotation(const char *name);

/* builtin.c. Each gives NULL or NO_TYPE for a name that it does not know. */
const char *builtin_header(const Target *target, const char *name);
TypeId standard_integer(const TypeGraph *graph, const char *name);
bool is_standard_header(const char *name);
TypeId standard_type(TypeGraph *graph, const char *name);
