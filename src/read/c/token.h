/* Tokens, and the table that gives each spelling one Name. */
#pragma once

#include "abicheck/model/type.h"
#include "abicheck/read/c/spellings.h"

/* clang-format off */
#define PUNCTUATORS(X) \
    X(ELLIPSIS, "...") X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=") \
    X(ADD_ASSIGN, "+=") X(SUBTRACT_ASSIGN, "-=") X(MULTIPLY_ASSIGN, "*=") X(DIVIDE_ASSIGN, "/=") \
    X(MODULO_ASSIGN, "%=") X(AND_ASSIGN, "&=") X(OR_ASSIGN, "|=") X(XOR_ASSIGN, "^=") \
    X(INCREMENT, "++") X(DECREMENT, "--") X(PASTE, "##") X(SCOPE, "::") X(ARROW, "->") \
    X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(AT_MOST, "<=") X(AT_LEAST, ">=") X(EQUAL, "==") \
    X(UNEQUAL, "!=") X(AND, "&&") X(OR, "||")

/* Each with its spellings. Those from CLASS on are ordinary names in C. */
#define KEYWORDS(X) \
    X(VOID, "void") X(BOOL, "_Bool") X(CHAR, "char") X(SHORT, "short") X(INT, "int") \
    X(LONG, "long") X(FLOAT, "float") X(DOUBLE, "double") X(INT128, "__int128") \
    X(SIGNED, "signed __signed __signed__") X(UNSIGNED, "unsigned") \
    X(COMPLEX, "_Complex __complex__") X(STRUCT, "struct") X(UNION, "union") X(ENUM, "enum") \
    X(BIT_INT, "_BitInt _ExtInt") X(TYPEOF, "typeof __typeof __typeof__ decltype") \
    X(TYPEOF_UNQUAL, "typeof_unqual __typeof_unqual __typeof_unqual__") \
    X(CONST, "const __const __const__") \
    X(VOLATILE, "volatile __volatile __volatile__") X(ATOMIC, "_Atomic") \
    X(NO_EFFECT, "restrict __restrict __restrict__ __extension__ register _Noreturn " \
                 "_Nonnull _Nullable _Null_unspecified __cdecl "                                   \
                 "__host__ __device__ __global__ __shared__ __constant__ __managed__") \
    X(ANNOTATION, "__launch_bounds__") X(ATTRIBUTE, "__attribute__ __attribute")                   \
    X(DECLSPEC, "__declspec") X(ALIGNAS, "_Alignas alignas __align__")                             \
    X(TYPEDEF, "typedef") X(EXTERN, "extern") X(STATIC, "static")                                  \
    X(INLINE, "inline __inline __inline__ __forceinline__") X(CONSTEXPR, "constexpr") \
    X(THREAD_LOCAL, "_Thread_local __thread thread_local") X(AUTO, "auto __auto_type") \
    X(ASM, "asm __asm __asm__") X(STATIC_ASSERT, "_Static_assert static_assert") \
    X(SIZEOF, "sizeof") X(ALIGNOF, "_Alignof alignof") X(GNU_ALIGNOF, "__alignof __alignof__") \
    X(OFFSETOF, "__builtin_offsetof") X(IF, "if") X(ELSE, "else") X(WHILE, "while") X(FOR, "for") \
    X(DO, "do") X(SWITCH, "switch") X(CASE, "case") X(DEFAULT, "default") X(RETURN, "return") \
    X(GOTO, "goto") X(BREAK, "break continue") X(CLASS, "class") X(NAMESPACE, "namespace") \
    X(TEMPLATE, "template") X(USING, "using") X(TYPENAME, "typename") X(OPERATOR, "operator") \
    X(MUTABLE, "mutable") X(EXPLICIT, "explicit consteval constinit") X(FRIEND, "friend") \
    X(VIRTUAL, "virtual") X(ACCESS, "public private protected") X(NOEXCEPT, "noexcept") \
    X(THROW, "throw") X(TRY, "try") X(CATCH, "catch") X(TRUE, "true") X(FALSE, "false") \
    X(CAST, "static_cast reinterpret_cast") X(DEFINED, "defined") X(PRAGMA_OPERATOR, "_Pragma") \
    X(VA_OPT, "__VA_OPT__") X(LINE, "__LINE__ __COUNTER__") \
    X(HAS_INCLUDE, "__has_include __has_include_next") X(HAS_ATTRIBUTE, "__has_attribute") \
    X(HAS_BUILTIN, "__has_builtin") X(HAS_CXX_ATTRIBUTE, "__has_cpp_attribute") \
    X(HAS_DECLSPEC, "__has_declspec_attribute") X(HAS_FEATURE, "__has_feature __has_extension") \
    X(HAS_OTHER, "__has_c_attribute")

#define DIRECTIVES(X) \
    X(IF, "if") X(IFDEF, "ifdef") X(IFNDEF, "ifndef") X(ELIF, "elif") X(ELIFDEF, "elifdef") \
    X(ELIFNDEF, "elifndef") X(ELSE, "else") X(ENDIF, "endif") X(DEFINE, "define") \
    X(UNDEF, "undef") X(INCLUDE, "include include_next") X(PRAGMA, "pragma") X(ERROR, "error") \
    X(NO_EFFECT, "warning line ident sccs")
/* clang-format on */

/* What a name means after a `#`. */
typedef enum Directive {
    DIRECTIVE_UNKNOWN,
#define X(name, spellings) DIRECTIVE_##name,
    DIRECTIVES(X)
#undef X
} Directive;

/* A punctuator of one character is its own code. */
typedef enum Word {
    WORD_NONE,
    WORD_LAST_CHARACTER = 127,
#define X(name, spellings) WORD_##name,
    PUNCTUATORS(X) KEYWORDS(X)
#undef X
} Word;

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_PUNCTUATOR,
    TOKEN_PLACEMARKER, /* an empty macro argument beside ## */
    TOKEN_DIRECTIVE,   /* the name of a directive that is not carried out */
} TokenKind;

enum {
    TOKEN_STARTS_LINE = 1,
    TOKEN_AFTER_SPACE = 2,
    TOKEN_NEVER_EXPAND = 4,
    TOKEN_FROM_MACRO = 8,   /* the position is that of the macro's use */
    TOKEN_BETA = 16,        /* only clients with the beta macro see it */
    TOKEN_DOUBTFUL = 32,    /* other macros than those we know could put other tokens here */
    TOKEN_HIDDEN = 64,      /* under `#pragma GCC visibility push(hidden)` */
    TOKEN_FROM_PLACE = 128, /* what __LINE__ or __COUNTER__ gave */
};

/* Pragmas have set layout rules that cannot be told, or are not modelled. */
enum { PACK_UNKNOWN = UINT8_MAX };

/* The manifest's export macro and call markers stay in the output, unexpanded. */
typedef enum Marker { MARKER_NONE, MARKER_EXPORT, MARKER_CALL } Marker;

/* What a name means at this point of the source. */
typedef struct Binding {
    struct Macro *macro;
    const struct Value *value; /* of an enumerator or a constant */
    struct Formula *formula;   /* of a `constexpr` function */
    const char *link_name;     /* from an asm label or a pragma */
    struct NameScope *scope;   /* of a namespace */
    TypeId type;
    TypeId tag;
    TypeId object; /* the type of a declared function or variable */
    bool is_surely_undefined;
    bool has_c_linkage;
    bool is_hidden;
} Binding;

typedef struct Name {
    const char *text;
    uint32_t length, hash;
    uint8_t word;
    uint8_t directive;
    uint8_t marker;
    bool watch_known, is_watched;
    bool is_scoped;           /* some C++ scope has a meaning for it */
    bool is_no_standard_type; /* `standard_type` need not be asked again */
    bool is_said;             /* by code that the headers compile; see cxx/instances.c */
    Binding binding;
} Name;

typedef struct Token {
    Name *name; /* the spelling; never NULL */
    uint32_t offset, line;
    uint16_t file;
    uint16_t region; /* the undecided #if branch it is in, or 0 */
    uint8_t kind, word, flags;
    uint8_t pack; /* the #pragma pack in force, or PACK_UNKNOWN */
} Token;
typedef VEC(Token) Tokens;

typedef struct TokenRange {
    const Token *begin, *end;
} TokenRange;

/* The parser looks this many tokens ahead and back without checking for the ends of a list. */
enum { TOKEN_MARGIN = 4 };

typedef struct SavedBinding {
    Name *name;
    Binding binding;
} SavedBinding;

typedef struct TrailStep {
    Binding *place;
    Binding earlier;
} TrailStep;

typedef struct Names {
    Arena *arena;
    VEC(Name *) all;
    /* Not a Map: to find a name is a sixth of reading a header, and mostly waits for this table to
     * come from memory. So a slot is small. Within `mask` it has a place in `all`, from 1, and
     * above that the name's hash. */
    uint32_t *slots;
    uint32_t mask;
    Name *by_word[WORD_OR + 1]; /* punctuators; entry 0 is the empty spelling */
    VEC(TrailStep) trail;
    bool is_recording;
    void (*introduce)(void *context, Name *name);
    void *context;
} Names;

void names_init(Names *names, Arena *arena);
/* Every name loses its meaning, and `introduce` is shown those that start with `_`, now and later.
 */
void names_start_over(Names *names, void (*introduce)(void *context, Name *name), void *context);
Name *name_of(Names *names, const char *text, size_t length);
Name *name_of_string(Names *names, const char *text);

/* Every change to a binding goes through here, so that `names_roll_back` can undo it. */
Binding *change_binding(Names *names, Binding *binding);

static inline Binding *rebind(Names *names, Name *name)
{
    return change_binding(names, &name->binding);
}
void names_roll_back(Names *names);

static inline Token end_token(const Names *names)
{
    return (Token){.name = names->by_word[WORD_NONE], .kind = TOKEN_END};
}

/* Whether C lets the token name something. */
static inline bool token_is_name(const Token *token)
{
    return token->kind == TOKEN_IDENTIFIER && (!token->word || token->word >= WORD_CLASS);
}

static inline bool token_opens(const Token *token)
{
    return token->word == '(' || token->word == '[' || token->word == '{';
}

static inline bool token_closes(const Token *token)
{
    return token->word == ')' || token->word == ']' || token->word == '}';
}

/* Whether the word is a punctuator of one character, and among `characters`. */
static inline bool word_is_one_of(unsigned word, const char *characters)
{
    return word && word <= WORD_LAST_CHARACTER && strchr(characters, (int)word);
}

/* Whether the token is in a guessed branch, or just after one or after a missing include. A token
 * from a macro is doubtful for its own sake, and says nothing of the text before it. */
static inline bool follows_unknown_text(const Token *token)
{
    return token->flags & TOKEN_DOUBTFUL && !(token->flags & TOKEN_FROM_MACRO);
}

static inline bool starts_directive(const Token *token)
{
    return token->word == '#' && token->flags & TOKEN_STARTS_LINE;
}

static inline bool opens_conditional(const Token *directive)
{
    return directive->name->directive >= DIRECTIVE_IF &&
           directive->name->directive <= DIRECTIVE_IFNDEF;
}

static inline bool ends_branch(const Token *directive)
{
    return directive->name->directive >= DIRECTIVE_ELIF &&
           directive->name->directive <= DIRECTIVE_ENDIF;
}

/* How the token changes the number of open `open` brackets: by 1, -1 or 0. */
static inline int nesting_step(const Token *token, unsigned open, unsigned close)
{
    if (token->word == open)
        return 1;
    return token->word == close ? -1 : 0;
}

bool token_is(const Token *token, const char *text);

/* `packed` for both `packed` and `__packed__`. */
const char *attribute_name(Names *names, const Token *token);

/* In capitals, or reserved to the compiler. */
bool looks_like_macro(const Token *token);

/* The token after this one, or after the bracket that closes it. Stops at TOKEN_END. */
const Token *token_after_group(const Token *token);

/* The first of `stops` outside brackets, or an unmatched closing bracket, or TOKEN_END. */
const Token *token_find(const Token *token, const char *stops);

/* From a `<`, the token after its `>`; NULL if it does not look like a template argument list. */
const Token *token_after_angles(const Token *token);

/* From a name, the token after it and its template arguments, if it has any. */
const Token *token_after_arguments(const Token *name);

/* From a name, the token after it and its arguments in parentheses, if it has any. */
const Token *token_after_call(const Token *name);

/* Narrows [*begin, *end) to the inside of parentheses that enclose all of it. */
void strip_parentheses(const Token **begin, const Token **end);
/* The spelling of [begin, end), with a space only where two words would join. */
const char *tokens_text(Arena *arena, const Token *begin, const Token *end);
