# AMD's rocRAND, as installed. Use it with `abicheck check librocrand.so --manifest rocrand`.
version: 1
name: rocRAND

names:
  public: [rocrand_*]

headers:
  installed: [rocrand/rocrand.h]
  installed_folder: rocrand
  export_macro: ROCRANDAPI
  ignore: [hip/*]

exports:
  allow: [rocrand_*]
  leaks: note
