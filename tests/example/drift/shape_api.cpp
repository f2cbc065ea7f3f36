// A deliberate mistake, built in place of projects/miopen/src/shape_api.cpp: the wrapper passes a
// size_t * and this takes an unsigned *. It compiles, links and exports the right name.
#undef miopenGetShapeBytes
#include <miopen/miopen.h>

extern "C" MIOPEN_EXPORT miopenStatus_t miopenGetShapeBytes_impl(const miopenShape_t *shape,
                                                                 unsigned *bytes)
{
    *bytes = unsigned(shape->rows * shape->cols) * (shape->type == miopenHalf ? 2 : 4);
    return miopenStatusSuccess;
}
