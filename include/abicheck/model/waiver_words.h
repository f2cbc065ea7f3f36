/* The kinds of change that a waiver can name. Their words are part of the manifest's format. */
#pragma once

typedef enum ChangeWord {
    CHANGE_UNSPECIFIED,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_MOVED,
    CHANGE_RENAMED,
    CHANGE_TYPE,
    CHANGE_VALUE,
    CHANGE_SIZE,
    CHANGE_ALIGNMENT,
    CHANGE_SIGNATURE,
    CHANGE_PASSING,
    CHANGE_OTHER,
} ChangeWord;

/* By ChangeWord, and then NULL. */
extern const char *const change_words[];

/* What the name of a waiver stands for. */
typedef enum NameKind {
    NAME_OF_ANYTHING,
    NAME_OF_FUNCTION,
    NAME_OF_VARIABLE,
    NAME_OF_TYPE
} NameKind;

/* By NameKind, and then NULL. */
extern const char *const name_kind_words[];
