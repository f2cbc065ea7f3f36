# Frozen: users have committed files like this one, so every later abicheck must read it.
# It has every key of version 1 but `extends`.
version: 1
name: Kiln
source_root: core

names:
  public: [kiln_*]
  private: [kiln_*_real]
  private_suffix: _real

headers:
  language: c
  include_dirs: [api]
  define: [KILN_WIDTH=long]
  undefine: [KILN_INSIDE]
  ignore: [vendor/*]
  export_macro: KILN_API
  beta_macro: KILN_PREVIEW
  beta_breaks: warn
  installed: [kiln/kiln.h]
  installed_folder: kiln
  installed_private: [kiln/detail]

library:
  soname: libkiln.so.4
  dll: kiln.dll
  baseline_has_data: false

wrapper:
  private_library: libkiln-core
  private_dll: kiln-core
  plugins: glaze-*.so
  forbidden_needed: [libsmoke*]
  dispatch_macros:
    - name: KILN_TRACE
      takes_more: true
  undispatched: [kiln_version]

shared:
  patterns: [kiln_probe*]
  names: [kiln_probe]

exports:
  allow: [kiln_*]
  leaks: fail

imports:
  forbid: [abort]
  forbid_needed: [libash*]

generator: tools/generate

layouts:
  - name: generated
    any_of: [tools/generate]
    none_of: [BY_HAND]
  - name: manual

artifacts:
  - {role: public_header, path: api/kiln/kiln.h, flag: api}
  - {role: internal_header, path: api/inner.h, wrapped_in: [generated]}
  - {role: wrapper_header, path: api/extra.h, layouts: [generated], optional_in: [all]}
  - {role: declaration_copy, path: shim/real.h, generated_in: [generated]}
  - {role: rename_map, path: shim/names.h, define: [KILN_INSIDE]}
  - {role: forwarding_stubs, path: shim/shim.c}
  - {role: shared_definitions, path: probe.c}
  - {role: baseline, path: abi/symbols}
  - {role: excluded_list, path: abi/excluded}
  - {role: unexported_list, path: abi/elsewhere, layouts: [generated]}
  - {role: wrapper_only_list, path: abi/extra, layouts: [generated]}
  - {role: needed_baseline, path: abi/needed}
  - {role: accepted_leaks, path: abi/leaks}
  - {role: snapshot, path: abi/kiln.abi, layouts: [generated]}

providers:
  - name: potter
    path: clients/potter
    artifacts:
      - {role: rename_map, path: names.h}
      - {role: shared_declarations, path: probe.h}
  - name: baker
    path: clients/baker
    manifest: kiln-copies.yaml

ids:
  - name: program
    path: programs.cpp
    counter: next
    baseline: abi/programs
    lists:
      - {path: menu.cpp, template: Menu, expected_for: [Add]}
    switches:
      - {path: pick.cpp, call: Make}

waivers:
  - {rule: soname, name: libkiln.so.5, reason: the next release, expires: 2999-01-01}

remedies:
  - {rule: stub-dispatch, text: Ask the kiln master.}
