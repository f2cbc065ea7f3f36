#pragma once

#ifdef COUNTER_IS_WIDE
typedef long long counter_value;
#else
typedef short counter_value;
#endif
