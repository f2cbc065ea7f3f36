/* The state that the preprocessor's parts share: directives, conditions, expansion and includes. */
#pragma once

#include "lexer.h"
#include "trial.h"

enum { LONGEST_EXCERPT = 16 }; /* in tokens, of source text in a message */

typedef struct Macro {
    Name *name;
    TokenRange body;    /* see `body_of` */
    const char *unread; /* where the body starts in its file, until that is lexed */
    Name **parameters;
    uint32_t parameter_count, body_line;
    Token origin;
    MacroDefinition *record; /* when the name is watched */
    bool is_function_like, is_variadic;
    bool is_expanding;
    bool may_be_undefined; /* defined, or undefined, under an undecided #if */
    bool is_doubtful;      /* undecided branches define it differently */
    bool is_being_digested;
    uint64_t digest;   /* of its body and the macros in that; 0 until it is asked for */
    uint64_t branches; /* the digests of its definitions under undecided #ifs, added up */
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
    bool lacks_include; /* itself, or a file that it has included */
    bool is_covered;    /* it has been read, or has its digests */
} IncludedFile;

/* What the enclosing #if branches mean for the tokens inside. */
typedef struct Branch {
    uint16_t region;
    bool is_beta;
    bool is_guess;    /* read in place of its alternatives */
    bool is_unlikely; /* dead if every unknown macro is undefined */
} Branch;

/* A region is a branch of an undecided #if. They are numbered from 1, and each token has the number
 * of the innermost one around it. This gives the conditions under which a region is compiled. */
typedef struct Region {
    const char *text; /* "#if defined WIDE #else" */
    uint64_t digest;
    /* A first branch that is taken unless someone defines a macro, as that of `#ifndef NO_EXTRAS`.
     * To wrap code in one changes no digest; any other branch adds its condition to the digests in
     * it. */
    bool is_default;
} Region;

/* Text that bears on a declaration and is not understood. Its kind and name are yet to be found. */
typedef struct Residue {
    Digest digest;
    size_t output_place; /* if the preprocessor has found it: where the output had come to */
} Residue;
typedef VEC(Residue) Residues;

/* A branch that was dead only because a macro which users may define was not. */
typedef struct DeadBranch {
    Lexer start;
    uint32_t end; /* an offset */
} DeadBranch;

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
    Region tested;                         /* the undecided conditions so far */
    size_t first_output;
    const char *users_macro; /* the first that it tests and users may define */
    Strings tested_names;    /* the macros that its conditions name, in a public header */
    uint8_t pack_before;
    bool tests_beta;
    bool is_settled; /* no later branch can be taken */
    bool is_undecided;
    bool likely_taken;
    bool takes_all_branches;
    bool seen_else;
    bool tests_cxx;
    bool awaits_standard; /* a later C++ may take another branch */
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
    Arena *scratch; /* for what no Unit refers to; it is `arena` unless the front end reads once */
    FrontendOptions options;
    Names *names;
    TypeGraph *types;
    const char *listed_definitions;
    Name *beta_name;
    Error *error;
    bool failed;

    VEC(IncludedFile *) files;
    Map files_by_path;
    Map search_results;
    Map listings; /* a folder to its Strings, for a target that ignores letter case */
    Strings search_path;
    size_t system_from;      /* where system folders start in the search path */
    Strings public_folders;  /* that hold a named public header and no system header */
    Strings public_prefixes; /* how includes of the library's own headers begin */
    size_t include_count, included_bytes;
    bool lacks_include;
    bool has_wide_types;

    VEC(OpenFile) open_files;
    VEC(Conditional) conditionals;
    Branch branch;
    uint16_t last_region;
    VEC(Region) regions; /* by their numbers */
    Residues residues;   /* that the output does not show */
    VEC(DeadBranch) dead_branches;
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
    const char *users_macro; /* of the condition being read: one that users may define, or NULL */
    unsigned depth;
    size_t work, unit_work; /* tokens that macros have taken: the one being expanded, and all */

    /* The parser's, which outlive a unit as the names do. */
    struct NameScope *global_scope;
    VEC(struct NameScope *) type_scopes;    /* by the ID of a class or an enum */
    VEC(const struct Template *) templates; /* by the ID of a class or an alias */
    uint32_t search_stamp;

    Tokens output;
    OutputMark mark;
    bool doubt_next;
    bool follows_dead_define;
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
void note_unread_name(Preprocessor *pp, const Token *name, bool has_template_arguments);
Location token_location(const Preprocessor *pp, const Token *token);
bool name_is_watched(const Preprocessor *pp, Name *name);
void read_file_token(Preprocessor *pp, Token *token);
Lexer *current_lexer(Preprocessor *pp);
Tokens read_line_of(Preprocessor *pp, Lexer *lexer);
Tokens read_line(Preprocessor *pp);

static inline IncludedFile *current_file(const Preprocessor *pp)
{
    return vec_last(&pp->open_files)->file;
}

static inline bool wants_digests(const Preprocessor *pp)
{
    return pp->reading->read_constants && !pp->trial;
}

/* digests.c */
/* Adds a token that was not expanded, and the definition of its macro if it has one. */
uint64_t digest_written(Preprocessor *pp, uint64_t digest, const Token *token);
Region region_of(const Preprocessor *pp, uint16_t region);
/* Adds an undecided condition to those of its #if. `line` is NULL for an #else. */
void add_condition(Preprocessor *pp, Region *tested, const Token *directive, const Tokens *line);
void note_region(Preprocessor *pp, const Conditional *conditional);
/* At the #endif of one whose branches were not all read. */
void note_guessed_conditional(Preprocessor *pp, const Conditional *conditional);
/* What a definition in the current region adds to a macro's `branches`. */
uint64_t digest_definition(Preprocessor *pp, const Macro *macro);
void note_conditional_macro(Preprocessor *pp, const Macro *macro, const Token *site);

/* unread_text.c */
void digest_unread_file(Preprocessor *pp, IncludedFile *file);
void digest_dead_branches(Preprocessor *pp);
/* For the branch of `conditional` that was just skipped. Other macros would have it compiled. */
void digest_other_branch(Preprocessor *pp, const Conditional *conditional, DeadBranch branch);

/* annotations.c */
/* Whether these tokens, such as an export macro, can change no layout and no call. */
bool is_annotation(const Token *begin, const Token *end);
/* Whether an unknown macro's name says that it changes what follows it. */
bool names_abi_attribute(const Token *name);

/* pragma.c */
void apply_pragma(Preprocessor *pp, const Tokens *line);

/* define.c */
void define_macro(Preprocessor *pp, const Token *hash);
void undefine_macro(Preprocessor *pp);
/* Most macros are never used, so a body is lexed when it is first asked for. */
TokenRange body_of(Preprocessor *pp, const Macro *macro);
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
void note_tested(Preprocessor *pp, const Name *name);
bool next_line_defines(const Lexer *lexer, const Name *name);
Token condition_operator(Preprocessor *pp, Token token);

/* expand.c. Lists come from `borrow_list` and go back through `return_list`. */
void read_unexpanded(Preprocessor *pp, Token *token);
void read_expanded(Preprocessor *pp, Token *token);
Tokens expand_list(Preprocessor *pp, const Token *tokens, size_t count);
bool is_past_budget(const Preprocessor *pp);
/* -1 if the token is not a parameter. */
int parameter_index(const Macro *macro, const Token *token);
Tokens borrow_list(Preprocessor *pp);
void return_list(Preprocessor *pp, Tokens list);
Token made_token(Preprocessor *pp, Token position, TokenKind kind, const char *spelling);

/* include.c */
void set_up_search_path(Preprocessor *pp, SourceFile *const *files, size_t count, bool are_public);
IncludedFile *register_file(Preprocessor *pp, SourceFile *source);
void open_file(Preprocessor *pp, IncludedFile *file, size_t found_in);
void include_file(Preprocessor *pp, const Token *directive);
/* Whether an #include may lead to this file. */
bool may_read(const Preprocessor *pp, const char *path);
/* For an #include in text that is not read; `line` follows it. NULL unless it is the library's. */
IncludedFile *find_own_include(Preprocessor *pp, IncludedFile *includer, const Tokens *line);
bool include_exists(Preprocessor *pp, const Token *tokens, size_t count, bool is_next);

/* predefined.c */
const char *listed_definitions(Arena *arena, const FrontendOptions *options);
/* Gives a name that is met for the first time the meaning that the compiler has for it, if any. */
void predefine(void *preprocessor, Name *name);
/* `linux`, `unix` and `i386`, which compilers define unless told to keep to the standard. They
 * count in an #if, and stay names elsewhere, so a header for either mode can be read. */
bool is_bare_system_macro(const Preprocessor *pp, const Name *name);
/* The target's own macros and the user's, as the text of a file. */
const char *opening_directives(Arena *arena, const FrontendOptions *options);
void add_define_lines(Text *text, const Strings *defines);

/* clashes.c: two headers of a folder may define one name, if no client includes both. */
void note_macro_clash(Preprocessor *pp, Macro *older, Macro *macro);
/* Whether the definition of `name` takes the name from one in the file `earlier`. */
bool note_clash(Preprocessor *pp, const Token *name, const SourceFile *earlier);
void settle_macro_clashes(Preprocessor *pp);

/* windows.c and macos.c: the text of an SDK's header, or NULL. */
const char *windows_header(const char *name);
const char *macos_header(const char *name);
/* Whether a name that starts with `_` is of Microsoft's SAL, as `_In_opt_` is. */
bool is_source_annotation(const char *name);

/* builtin.c. Each gives NULL or NO_TYPE for a name that it does not know. */
const char *builtin_header(const Target *target, const char *name);
extern const char wide_types[];
TypeId standard_integer(const TypeGraph *graph, const char *name);
bool is_standard_header(const char *name);
TypeId standard_type(TypeGraph *graph, const char *name);
