/* The constants that go with a struct's first member: its version, or the bits of its mask. */
#include "constant_roles.h"
#include "role_names.h"
#include "values.h"

#include "abicheck/base/words.h"

/* BOX_OPTS_VERSION for `box_opts`. */
static bool is_version_of(const char *name, const char *type_name)
{
    return count_stamp_words(name) && has_words_of(name, type_name) &&
           words_of(name).count <= words_of(type_name).count + count_stamp_words(name);
}

VersionFate fate_of_struct_version(Comparison *comparison, const Strings *type_names)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    VersionFate fate = all ? VERSION_NOT_NAMED : VERSION_STAYS;
    for (size_t i = 0; all && i < all->count; i++) {
        const NamedValue *older = all->items[i];
        vec_each (type_name, type_names) {
            if (!older->is_integer || !is_version_of(older->name, *type_name))
                continue;
            const NamedValue *newer = value_named(comparison, NEW_SIDE, older->name);
            if (newer && newer->number > older->number)
                return VERSION_RISES;
            fate = VERSION_STAYS;
        }
    }
    return fate;
}

bool gains_flag_for(Comparison *comparison, const char *member)
{
    const ValueList *all = values_to_search(comparison, NEW_SIDE);
    for (size_t i = 0; all && i < all->count; i++) {
        const NamedValue *flag = all->items[i];
        if (flag->is_integer && is_one_bit((uint64_t)flag->number) &&
            !value_named(comparison, OLD_SIDE, flag->name) && has_words_of(flag->name, member))
            return true;
    }
    return false;
}
