// Included first in every file of the private library.
#pragma once

#ifndef MIOPEN_BUILDING_PRIVATE
#error "only the private library is built with these renames"
#endif

#define miopenGetErrorString miopenGetErrorString_impl
#define miopenCreate miopenCreate_impl
#define miopenDestroy miopenDestroy_impl
#define miopenSetShape miopenSetShape_impl
#define miopenGetShapeBytes miopenGetShapeBytes_impl
#define miopenConvolutionForward miopenConvolutionForward_impl
#define miopenGetLaunchCount miopenGetLaunchCount_impl
