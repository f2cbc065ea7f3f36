# AMD's MIOpen, as it lies in ROCm/rocm-libraries. The keys are explained in docs/reference/manifest.md.
version: 1
name: MIOpen
source_root: projects/miopen

names:
  public: ["miopen[A-Z]*"]
  private: ["miopen*_impl"]
  private_suffix: _impl

headers:
  language: c++
  include_dirs: [include, include_wrapper]
  export_macro: MIOPEN_EXPORT
  beta_macro: MIOPEN_BETA_API
  undefine: [MIOPEN_BUILDING_PRIVATE]
  ignore: [hip/*, CL/*, OpenCL/*]
  installed: [miopen/miopen.h]
  installed_folder: miopen
  installed_private: [miopen/private]

library:
  soname: libMIOpen.so.1
  dll: MIOpen.dll

wrapper:
  private_library: libMIOpen_private
  private_dll: MIOpen_private
  plugins: libMIOpenCKGroupedConv_*.so
  forbidden_needed: [libhipdnn_backend*, hipdnn_backend*]
  dispatch_macros:
    - name: MIOPEN_WRAPPER_DISPATCH
    - name: MIOPEN_WRAPPER_FORWARD
      takes_more: true
  # It returns a string, so it cannot return the status of a forwarded call.
  undispatched: [miopenGetErrorString]

# Exported, absent from miopen.h, and declared again by each user.
shared:
  patterns: [miopenConvolution*GetWorkSpaceSizeRange]
  names:
    - miopenConvolutionForwardGetWorkSpaceSizeRange
    - miopenConvolutionBackwardDataGetWorkSpaceSizeRange
    - miopenConvolutionBackwardWeightsGetWorkSpaceSizeRange

# A build exports thousands of C++ names today, so they are counted and do not fail.
exports:
  allow: ["miopen[A-Z]*"]
  leaks: note

generator: script/generate_wrapper_sources.py

layouts:
  - name: D2
    any_of: [src/private/wrapper_passthrough.cpp, script/generate_wrapper_sources.py]
    none_of: [test/public_abi/wrapper_excluded_symbols.txt]
  - name: C
    any_of: [src/private/wrapper_passthrough.cpp, script/generate_wrapper_sources.py]
  - name: B
    any_of: [include_wrapper/miopen/hipdnn_forwarding.h, test/public_abi/wrapper_only_symbols.txt]
  - name: A

artifacts:
  - role: public_header
    path: include/miopen/miopen.h
    flag: public-header
  - role: internal_header
    path: src/include/miopen/miopen_internal.h
    wrapped_in: [D2]
  - role: wrapper_header
    path: include_wrapper/miopen/hipdnn_forwarding.h
    flag: wrapper-header
    layouts: [B, C, D2]
    optional_in: [C, D2]
  - role: declaration_copy
    path: src/private/miopen_impl.h
    flag: impl-header
    generated_in: [C, D2]
  - role: rename_map
    path: src/private/miopen_private_rename.h
    flag: rename-header
    generated_in: [C, D2]
    define: [MIOPEN_BUILDING_PRIVATE]
  - role: forwarding_stubs
    path: src/private/wrapper.cpp
    flag: wrapper
  - role: forwarding_stubs
    path: src/private/wrapper_passthrough.cpp
    layouts: [C, D2]
    generated_in: [C, D2]
  - role: shared_definitions
    path: src/convolution_api.cpp
    flag: range-definitions
  - role: shared_declarations
    path: test/gtest/conv_workspace_size_range.cpp
    flag: range-test
    layouts: [A, B]
  - role: baseline
    path: test/public_abi/public_symbols.baseline
  - role: snapshot
    path: test/public_abi/public_api.abi
    optional_in: [all]
  - role: excluded_list
    path: test/public_abi/wrapper_excluded_symbols.txt
    layouts: [A, B, C]
  - role: wrapper_only_list
    path: test/public_abi/wrapper_only_symbols.txt
    flag: wrapper-only
    layouts: [B, C, D2]
    optional_in: [C, D2]

providers:
  - name: miopen-provider
    path: dnn-providers/miopen-provider
    artifacts:
      - role: rename_map
        path: MiopenApiPrivateRename.hpp
        flag: provider-rename
        generated_in: [C, D2]
      - role: shared_declarations
        path: MiopenApi.hpp
        flag: provider-api

ids:
  - name: solver
    path: src/solver.cpp
    counter: id
    baseline: test/public_abi/solver_ids.baseline
    lists:
      - path: src/mlo_dir_conv.cpp
        template: SolverContainer
        expected_for: [RegisterWithSolver, miopenConvolutionAlgo*]
    switches:
      - path: src/fin/fin_interface.cpp
        call: SetObject

remedies:
  - rule: stub-dispatch
    text: >-
      Put MIOPEN_WRAPPER_DISPATCH(name), or MIOPEN_WRAPPER_FORWARD(name, call), once in the stub,
      before the call of its _impl. Without it the entry point can never be routed to hipDNN.
  - rule: private-needed
    text: >-
      This looks like a build with MIOPEN_ENABLE_HIPDNN_WRAPPER on: check it with
      `abicheck check-wrapper`.
