// The provider's own prototypes of the functions that no header declares.
#pragma once

#include <miopen/miopen.h>

extern "C" {
miopenStatus_t miopenConvolutionForwardGetWorkSpaceSizeRange(const miopenShape_t *shape,
                                                             size_t *least, size_t *most);
miopenStatus_t miopenConvolutionBackwardDataGetWorkSpaceSizeRange(const miopenShape_t *shape,
                                                                  size_t *least, size_t *most);
miopenStatus_t miopenConvolutionBackwardWeightsGetWorkSpaceSizeRange(const miopenShape_t *shape,
                                                                     size_t *least, size_t *most);
}
