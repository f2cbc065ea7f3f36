// The private library's entry points, as the wrapper sees them.
#pragma once

#include <miopen/miopen.h>

extern "C" const char *miopenGetErrorString_impl(miopenStatus_t error);
extern "C" miopenStatus_t miopenCreate_impl(miopenHandle_t *handle);
extern "C" miopenStatus_t miopenDestroy_impl(miopenHandle_t handle);
extern "C" miopenStatus_t miopenSetShape_impl(miopenShape_t *shape, int rows, int cols);
extern "C" miopenStatus_t miopenGetShapeBytes_impl(const miopenShape_t *shape, size_t *bytes);
extern "C" miopenStatus_t miopenConvolutionForward_impl(miopenHandle_t handle,
                                                        const miopenShape_t *shape, const float *x,
                                                        float *y);
extern "C" miopenStatus_t miopenGetLaunchCount_impl(miopenHandle_t handle, unsigned *count);
