#pragma once

#include <counter_width.h>

struct counter_range {
    counter_value first;
    counter_value last;
};

counter_value counter_next(counter_value value);
counter_value counter_length(const struct counter_range *range);
