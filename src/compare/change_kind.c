#include "abicheck/compare/change_kind.h"

enum { SAME, BITS };

#define CHANGE_KIND_ROW(name, word, rule, effect) {CHANGE_##word, RULE_##rule, effect},
static const struct {
    ChangeWord word;
    RuleId rule;
    int effect;
} kinds[CHANGE_KIND_COUNT] = {EACH_CHANGE_KIND(CHANGE_KIND_ROW)};

ChangeWord change_word(ChangeKind kind)
{
    return kinds[kind].word;
}

RuleId change_rule(ChangeKind kind)
{
    return kinds[kind].rule;
}

bool change_alters_bits(ChangeKind kind)
{
    return kinds[kind].effect == BITS;
}
