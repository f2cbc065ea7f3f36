# cmake -DOUTPUT=<C file> -DMANIFESTS=<YAML files> -P EmbedManifests.cmake
#
# Writes the table that src/read/manifest/builtin.h declares. Every byte becomes a hex escape, so
# nothing in a manifest can end the string.
string(REPEAT "[0-9a-f]" 40 line_of_hex)
set(code "/* Generated from the manifests under abi/. */\n#include \"read/manifest/builtin.h\"\n\n")
string(APPEND code "const BuiltinManifest builtin_manifests[] = {\n")
foreach(manifest IN LISTS MANIFESTS)
    get_filename_component(name "${manifest}" NAME_WLE)
    file(READ "${manifest}" text HEX)
    string(REGEX REPLACE "${line_of_hex}" "\\0\"\n     \"" text "${text}")
    string(REGEX REPLACE "[0-9a-f][0-9a-f]" "\\\\x\\0" text "${text}")
    string(APPEND code "    {\"${name}\",\n     \"${text}\"},\n")
endforeach()
string(APPEND code "    {0},\n};\n")
file(WRITE "${OUTPUT}" "${code}")
