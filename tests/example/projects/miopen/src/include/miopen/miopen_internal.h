// Exported for the stand-in's own tools, and absent from the wrapper.
#pragma once

#include <miopen/miopen.h>

MIOPEN_EXPORT extern "C" miopenStatus_t miopenResetLaunchCount(miopenHandle_t handle);
