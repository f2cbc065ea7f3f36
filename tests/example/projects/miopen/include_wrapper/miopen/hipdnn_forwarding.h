/* What only the stand-in's wrapper exports. */
#pragma once

#include <miopen/miopen.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef MIOPEN_BETA_API
MIOPEN_EXPORT miopenStatus_t miopenGetLastForwardedError(miopenStatus_t *error);
#endif

#ifdef __cplusplus
}
#endif
