/* The conditions of the judge's rows for enumerators and macros. */
#ifndef ABICHECK_DIFF_CONSTANT_FACTS_H
#define ABICHECK_DIFF_CONSTANT_FACTS_H

#include "abi_rules.h"

/* compare/constants.h says what each of these is. */
bool concerns_release_stamp(AbiRules *rules, const Change *change);
bool concerns_probe(AbiRules *rules, const Change *change);
bool concerns_placeholder(AbiRules *rules, const Change *change);
bool concerns_widened_mask(AbiRules *rules, const Change *change);
bool concerns_sign_bit(AbiRules *rules, const Change *change);

/* An end marker, unless an array's bound has moved with it. */
bool concerns_end_marker(AbiRules *rules, const Change *change);

/* An enumerator whose whole enum is gone, and which lives on under another name. */
bool concerns_renamed_enum(AbiRules *rules, const Change *change);

/* `conventions.may_change` has its name. */
bool constant_may_change(AbiRules *rules, const Change *change);

#endif
