#include <miopen/handle.hpp>
#include <miopen/miopen.h>
#include <miopen/miopen_internal.h>

extern "C" const char *miopenGetErrorString(miopenStatus_t error)
{
    return error == miopenStatusSuccess ? "success" : "bad parameter";
}

extern "C" miopenStatus_t miopenCreate(miopenHandle_t *handle)
{
    *handle = new miopenHandle;
    return miopenStatusSuccess;
}

extern "C" miopenStatus_t miopenDestroy(miopenHandle_t handle)
{
    delete handle;
    return miopenStatusSuccess;
}

extern "C" miopenStatus_t miopenSetShape(miopenShape_t *shape, int rows, int cols)
{
    *shape = {miopenFloat, rows, cols};
    return miopenStatusSuccess;
}

extern "C" miopenStatus_t miopenGetLaunchCount(miopenHandle_t handle, unsigned *count)
{
    *count = handle->launches;
    return miopenStatusSuccess;
}

extern "C" miopenStatus_t miopenResetLaunchCount(miopenHandle_t handle)
{
    handle->launches = 0;
    return miopenStatusSuccess;
}
