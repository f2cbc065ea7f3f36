# The libraries of ROCm/rocm-libraries. docs/guides/repositories.md explains the keys.
# A project's own abicheck.yaml replaces what is said of it here.
version: 1
name: ROCm libraries
projects: [projects/*, shared/*]

# A checkout lacks what a build generates, and a lint job lacks HIP.
headers:
  stand_ins:
    - includes: ["*roc*[-_]version.h", "*hip*[-_]version.h", "*roc*-config.h", "*hip*-config.h", "*hip*-features.h"]
    - includes: ["*roc*-export.h", "*hip*-export.h"]
      text: |
        #define ROCBLAS_EXPORT
        #define ROCBLAS_DEPRECATED
        #define ROCSOLVER_EXPORT
        #define ROCSOLVER_DEPRECATED
        #define ROCSPARSE_EXPORT
        #define ROCSPARSE_DEPRECATED
        #define ROCFFT_EXPORT
        #define HIPBLAS_EXPORT
        #define HIPBLAS_DEPRECATED
        #define HIPBLASLT_EXPORT
        #define HIPFFT_EXPORT
        #define HIPRAND_EXPORT
        #define HIPSOLVER_EXPORT
        #define HIPSPARSE_EXPORT
    # The types of HIP that cross these APIs, with their sizes and alignments.
    - includes: [hip/*]
      text: |
        typedef struct ihipStream_t *hipStream_t;
        typedef struct ihipEvent_t *hipEvent_t;
        typedef struct ihipGraph *hipGraph_t;
        typedef enum hipError_t { hipSuccess } hipError_t;
        typedef enum hipDataType { HIP_R_32F } hipDataType;
        typedef enum hipLibraryPropertyType { HIP_LIBRARY_MAJOR_VERSION } hipLibraryPropertyType;
        typedef struct { unsigned short bits; } __half, half, hip_bfloat16;
        typedef struct __align__(4) { __half x, y; } __half2;
        typedef struct __align__(8) { float x, y; } float2, hipFloatComplex, hipComplex;
        typedef struct __align__(16) { double x, y; } double2, hipDoubleComplex;
        typedef struct __align__(16) { float x, y, z, w; } float4;
        typedef struct __align__(32) { double x, y, z, w; } double4;
        typedef struct __align__(8) { unsigned x, y; } uint2;
        typedef struct __align__(16) { unsigned x, y, z, w; } uint4;
        typedef struct __align__(16) { unsigned long long x, y; } ulonglong2;
        typedef struct __align__(32) { unsigned long long x, y, z, w; } ulonglong4;

project_manifests:
  - {version: 1, extends: miopen}

  - version: 1
    name: rocBLAS
    source_root: projects/rocblas
    headers: {installed_folder: rocblas, beta_macro: ROCBLAS_BETA_FEATURES_API}
    artifacts: [{role: public_header, path: library/include/rocblas.h}]

  - version: 1
    name: hipBLAS-common
    source_root: projects/hipblas-common
    headers: {installed_folder: hipblas-common}
    artifacts: &whole_folder [{role: public_header, path: library/include}]

  - version: 1
    name: hipBLAS
    source_root: projects/hipblas
    headers: {installed_folder: hipblas, define: &on_amd [__HIP_PLATFORM_AMD__]}
    artifacts: *whole_folder

  - version: 1
    name: hipBLASLt
    source_root: projects/hipblaslt
    headers: {installed_folder: hipblaslt, define: *on_amd}
    artifacts: *whole_folder

  - version: 1
    name: rocSOLVER
    source_root: projects/rocsolver
    headers: {installed_folder: rocsolver}
    artifacts: *whole_folder

  - version: 1
    name: hipSOLVER
    source_root: projects/hipsolver
    headers: {installed_folder: hipsolver, define: *on_amd}
    artifacts: *whole_folder

  - version: 1
    name: rocSPARSE
    source_root: projects/rocsparse
    headers: {installed_folder: rocsparse}
    artifacts: [{role: public_header, path: library/include/rocsparse.h}]

  - version: 1
    name: hipSPARSE
    source_root: projects/hipsparse
    headers: {installed_folder: hipsparse, define: *on_amd}
    artifacts: [{role: public_header, path: library/include/hipsparse.h}]

  - version: 1
    name: rocFFT
    source_root: projects/rocfft
    headers: {installed_folder: rocfft}
    artifacts: [{role: public_header, path: library/include/rocfft/rocfft.h}]

  - version: 1
    name: hipFFT
    source_root: projects/hipfft
    headers: {installed_folder: hipfft, define: *on_amd}
    artifacts: *whole_folder

  # The other headers are device code, which clients compile for themselves.
  - version: 1
    name: rocRAND
    source_root: projects/rocrand
    headers: {installed_folder: rocrand}
    artifacts: [{role: public_header, path: library/include/rocrand/rocrand.h}]
