// One stub for each public function, in each of the four kinds that MIOpen has.
#include <miopen/hipdnn_forwarding.h>
#include <miopen/miopen.h>

#include "miopen_impl.h"
#include "routing.hpp"

extern "C" const char *miopenGetErrorString(miopenStatus_t error)
{
    const char *const text = miopenGetErrorString_impl(error);
    return text;
}

extern "C" miopenStatus_t miopenCreate(miopenHandle_t *handle)
{
    MIOPEN_WRAPPER_DISPATCH(miopenCreate);
    return miopenCreate_impl(handle);
}

extern "C" miopenStatus_t miopenDestroy(miopenHandle_t handle)
{
    routing::last_error = miopenStatusSuccess;
    MIOPEN_WRAPPER_DISPATCH(miopenDestroy);
    return miopenDestroy_impl(handle);
}

extern "C" miopenStatus_t miopenSetShape(miopenShape_t *shape, int rows, int cols)
{
    MIOPEN_WRAPPER_DISPATCH(miopenSetShape);
    return miopenSetShape_impl(shape, rows, cols);
}

extern "C" miopenStatus_t miopenGetShapeBytes(const miopenShape_t *shape, size_t *bytes)
{
    MIOPEN_WRAPPER_DISPATCH(miopenGetShapeBytes);
    return miopenGetShapeBytes_impl(shape, bytes);
}

extern "C" miopenStatus_t miopenConvolutionForward(miopenHandle_t handle,
                                                   const miopenShape_t *shape, const float *x,
                                                   float *y)
{
    MIOPEN_WRAPPER_FORWARD(miopenConvolutionForward, routing::Convolve(x, y));
    return miopenConvolutionForward_impl(handle, shape, x, y);
}

extern "C" miopenStatus_t miopenGetLaunchCount(miopenHandle_t handle, unsigned *count)
{
    MIOPEN_WRAPPER_DISPATCH(miopenGetLaunchCount);
    return miopenGetLaunchCount_impl(handle, count);
}

extern "C" miopenStatus_t miopenGetLastForwardedError(miopenStatus_t *error)
{
    if (error == nullptr)
        return miopenStatusBadParm;
    *error = routing::last_error;
    return miopenStatusSuccess;
}
