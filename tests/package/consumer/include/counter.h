#pragma once

#include <counter_width.h>

counter_value counter_next(counter_value value);
