// Exported for the stand-in's own tools, and absent from the wrapper.
#pragma once

#include <miopen/miopen.h>

extern "C" MIOPEN_EXPORT miopenStatus_t miopenResetLaunchCount(miopenHandle_t handle);
