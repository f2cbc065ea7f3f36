// Where MIOpen would send a call to hipDNN. The stand-in has no second backend, and routes nothing.
#pragma once

#include <miopen/miopen.h>

namespace routing
{
inline miopenStatus_t last_error = miopenStatusSuccess;

inline bool IsRouted(const char *)
{
    return false;
}

inline miopenStatus_t Convolve(const float *, float *)
{
    return miopenStatusBadParm;
}
} // namespace routing

#define MIOPEN_WRAPPER_FORWARD(name, call)                                                         \
    if (routing::IsRouted(#name))                                                                  \
    return routing::last_error = (call)

#define MIOPEN_WRAPPER_DISPATCH(name) MIOPEN_WRAPPER_FORWARD(name, miopenStatusBadParm)
