#include <counter.h>

counter_value counter_next(counter_value value)
{
    return value < COUNTER_START ? COUNTER_START : value + 1;
}

counter_value counter_length(const struct counter_range *range)
{
    return range->last - range->first;
}
