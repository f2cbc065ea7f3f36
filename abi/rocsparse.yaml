# AMD's rocSPARSE, as installed. Use it with `abicheck check librocsparse.so --manifest rocsparse`.
version: 1
name: rocSPARSE

names:
  public: [rocsparse_*]

headers:
  installed: [rocsparse/rocsparse.h]
  installed_folder: rocsparse
  export_macro: ROCSPARSE_EXPORT
  ignore: [hip/*]

exports:
  allow: [rocsparse_*]
  leaks: note
