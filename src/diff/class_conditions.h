/* The conditions of the judge's rows on C++ classes. Each takes a change that has a pair. */
#ifndef ABICHECK_DIFF_CLASS_CONDITIONS_H
#define ABICHECK_DIFF_CLASS_CONDITIONS_H

#include "judge.h"

/* No export takes one, and it has no constructor for clients. */
bool is_only_handed_out(struct AbiRules *rules, const Change *change);

/* A new virtual function follows all the old ones, and... */
bool extends_closed_class(struct AbiRules *rules, const Change *change);
bool extends_handed_out_class(struct AbiRules *rules, const Change *change);

/* By the size of its exported vtable, a class has no new slot; or nothing tells. */
bool keeps_vtable_size(struct AbiRules *rules, const Change *change);
bool lacks_vtable_size(struct AbiRules *rules, const Change *change);

/* A new member lies where the members of a client's derived class may start. */
bool takes_tail_padding(struct AbiRules *rules, const Change *change);

/* A new member lies in padding, which the constructor in old clients leaves as it finds it. */
bool is_left_unset_in_padding(struct AbiRules *rules, const Change *change);

/* Nothing of a client can have overridden a function of it. */
bool has_no_overriders(struct AbiRules *rules, const Change *change);

bool concerns_private_member(struct AbiRules *rules, const Change *change);

/* No cast and no `catch` can look for this base at run time. */
bool concerns_static_base(struct AbiRules *rules, const Change *change);

/* A `catch` and a `dynamic_cast` find only a public base. */
bool hides_dynamic_base(struct AbiRules *rules, const Change *change);

#endif
