#include <miopen/miopen.h>

extern "C" miopenStatus_t miopenGetShapeBytes(const miopenShape_t *shape, size_t *bytes)
{
    *bytes = size_t(shape->rows) * size_t(shape->cols) * (shape->type == miopenHalf ? 2 : 4);
    return miopenStatusSuccess;
}
