# AMD's HSA runtime, as installed. Use it with `abicheck check libhsa-runtime64.so --manifest hsa`.
version: 1
name: HSA runtime

names:
  public: [hsa_*]

headers:
  installed: [hsa/hsa.h, hsa/hsa_ext_amd.h, hsa/hsa_ext_finalize.h, hsa/hsa_ext_image.h]
  installed_folder: hsa

library:
  soname: libhsa-runtime64.so.1

exports:
  allow: [hsa_*]
  leaks: note
