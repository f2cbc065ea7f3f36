#include <miopen/handle.hpp>
#include <miopen/miopen.h>

static miopenStatus_t WorkSpaceRange(const miopenShape_t *shape, size_t *least, size_t *most)
{
    *least = 0;
    return miopenGetShapeBytes(shape, most);
}

extern "C" miopenStatus_t miopenConvolutionForward(miopenHandle_t handle,
                                                   const miopenShape_t *shape, const float *x,
                                                   float *y)
{
    handle->launches++;
    for (int i = 0; i < shape->rows * shape->cols; i++)
        y[i] = x[i];
    return miopenStatusSuccess;
}

// No header declares the next three: each user keeps its own prototypes.

extern "C" MIOPEN_EXPORT miopenStatus_t miopenConvolutionForwardGetWorkSpaceSizeRange(
    const miopenShape_t *shape, size_t *least, size_t *most)
{
    return WorkSpaceRange(shape, least, most);
}

extern "C" MIOPEN_EXPORT miopenStatus_t miopenConvolutionBackwardDataGetWorkSpaceSizeRange(
    const miopenShape_t *shape, size_t *least, size_t *most)
{
    return WorkSpaceRange(shape, least, most);
}

extern "C" MIOPEN_EXPORT miopenStatus_t miopenConvolutionBackwardWeightsGetWorkSpaceSizeRange(
    const miopenShape_t *shape, size_t *least, size_t *most)
{
    return WorkSpaceRange(shape, least, most);
}
