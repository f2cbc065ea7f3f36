// The provider's mirror of the library's renames, so that its calls bypass the wrapper.
#pragma once

#define miopenGetErrorString miopenGetErrorString_impl
#define miopenCreate miopenCreate_impl
#define miopenDestroy miopenDestroy_impl
#define miopenSetShape miopenSetShape_impl
#define miopenGetShapeBytes miopenGetShapeBytes_impl
#define miopenConvolutionForward miopenConvolutionForward_impl
#define miopenGetLaunchCount miopenGetLaunchCount_impl
