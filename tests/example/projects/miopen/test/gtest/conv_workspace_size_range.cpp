#include <gtest/gtest.h>
#include <miopen/miopen.h>

extern "C" {
miopenStatus_t miopenConvolutionForwardGetWorkSpaceSizeRange(const miopenShape_t *, size_t *,
                                                             size_t *);
miopenStatus_t miopenConvolutionBackwardDataGetWorkSpaceSizeRange(const miopenShape_t *, size_t *,
                                                                  size_t *);
miopenStatus_t miopenConvolutionBackwardWeightsGetWorkSpaceSizeRange(const miopenShape_t *,
                                                                     size_t *, size_t *);
}

TEST(WorkSpaceSizeRange, IsOrdered)
{
    const miopenShape_t shape = {miopenFloat, 2, 3};
    size_t least = 0, most = 0;
    miopenConvolutionForwardGetWorkSpaceSizeRange(&shape, &least, &most);
    EXPECT_LE(least, most);
}
