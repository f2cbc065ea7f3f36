# abicheck_add_test(TARGET <library> [NAME <test>]
#                   [PRIVATE_TARGET <library>] [PLUGIN_TARGETS <library>...]
#                   [MANIFEST <file>] [SOURCE_ROOT <dir>] [HEADERS <file>...] [BASELINE <file>]
#                   [SNAPSHOT <file>] [CHECK_HEADERS] [LABELS <label>...] [TIMEOUT <seconds>]
#                   [COMPILER <program>] [ARGS <flag>...])
#
# Registers a CTest test of a built library, and adds the library to the target
# abicheck_update_baselines. docs/guides/miopen.md explains the arguments.
include_guard(GLOBAL)
cmake_policy(VERSION 3.22)

# Sets `result` to the targets that the arguments name or are aliases of.
function(_abicheck_real_targets result)
    set(targets "")
    foreach(target IN LISTS ARGN)
        if(TARGET "${target}")
            get_target_property(real "${target}" ALIASED_TARGET)
            if(real)
                set(target "${real}")
            endif()
        endif()
        list(APPEND targets "${target}")
    endforeach()
    set(${result} "${targets}" PARENT_SCOPE)
endfunction()

# Writes the include folders and macros that a client of the target gets into `file`, one a line.
# They may hang on $<COMPILE_LANGUAGE>, which add_test cannot evaluate.
function(_abicheck_write_client_flags target file)
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    get_target_property(sources ${target} SOURCES)
    set(language C)
    if("CXX" IN_LIST languages AND
            (NOT "C" IN_LIST languages OR "${sources};${ARGN};" MATCHES "\\.(cc|cpp|cxx|C|hh|hpp|hxx);"))
        set(language CXX)
    endif()
    set(dirs "$<FILTER:$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>,INCLUDE,.>")
    set(macros "$<FILTER:$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_DEFINITIONS>,INCLUDE,.>")
    file(GENERATE OUTPUT "${file}" CONTENT
        "$<$<BOOL:${dirs}>:-I$<JOIN:${dirs},\n-I>>\n$<$<BOOL:${macros}>:-D$<JOIN:${macros},\n-D>>\n"
        CONDITION $<COMPILE_LANGUAGE:${language}> TARGET ${target})
endfunction()

function(abicheck_add_test)
    cmake_parse_arguments(PARSE_ARGV 0 arg "CHECK_HEADERS"
        "TARGET;NAME;PRIVATE_TARGET;MANIFEST;SOURCE_ROOT;BASELINE;SNAPSHOT;TIMEOUT;COMPILER"
        "PLUGIN_TARGETS;HEADERS;LABELS;ARGS")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "abicheck_add_test: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT TARGET "${arg_TARGET}")
        message(FATAL_ERROR "abicheck_add_test: TARGET must name a target, not '${arg_TARGET}'")
    elseif(arg_PLUGIN_TARGETS AND NOT arg_PRIVATE_TARGET)
        message(FATAL_ERROR "abicheck_add_test: PLUGIN_TARGETS needs PRIVATE_TARGET")
    elseif(arg_HEADERS AND arg_PRIVATE_TARGET)
        message(FATAL_ERROR "abicheck_add_test: a wrapper's headers come from its manifest, "
            "so HEADERS cannot go with PRIVATE_TARGET")
    endif()
    foreach(key TARGET PRIVATE_TARGET PLUGIN_TARGETS)
        _abicheck_real_targets(arg_${key} ${arg_${key}})
    endforeach()
    if(NOT arg_NAME)
        string(REPLACE "::" "_" arg_NAME ${arg_TARGET}_abi_check)
    endif()

    set(project_flags "")
    if(arg_MANIFEST)
        list(APPEND project_flags --manifest "${arg_MANIFEST}")
    endif()
    if(arg_COMPILER)
        list(APPEND project_flags --compiler "${arg_COMPILER}")
    endif()
    if(arg_SOURCE_ROOT)
        list(APPEND project_flags --source-root "${arg_SOURCE_ROOT}")
    endif()

    set(command check $<TARGET_FILE:${arg_TARGET}>)
    if(arg_PRIVATE_TARGET)
        set(command check-wrapper $<TARGET_FILE:${arg_TARGET}>
            --private-lib $<TARGET_FILE:${arg_PRIVATE_TARGET}>)
    endif()
    foreach(plugin IN LISTS arg_PLUGIN_TARGETS)
        list(APPEND command --plugin $<TARGET_FILE:${plugin}>)
    endforeach()
    if(arg_BASELINE)
        list(APPEND command --baseline "${arg_BASELINE}")
    endif()
    if(arg_SNAPSHOT)
        list(APPEND command --snapshot "${arg_SNAPSHOT}")
    endif()
    foreach(header IN LISTS arg_HEADERS)
        list(APPEND command --header "${header}")
    endforeach()
    if(arg_HEADERS)
        set(client_flags "${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}.$<CONFIG>.flags")
        _abicheck_write_client_flags(${arg_TARGET} "${client_flags}" ${arg_HEADERS})
        list(APPEND command "@${client_flags}")
    endif()
    list(APPEND command ${project_flags} ${arg_ARGS})

    set(tests ${arg_NAME})
    add_test(NAME ${arg_NAME} COMMAND abicheck::abicheck ${command} COMMAND_EXPAND_LISTS)
    if(arg_CHECK_HEADERS)
        list(APPEND tests ${arg_NAME}_headers)
        add_test(NAME ${arg_NAME}_headers COMMAND abicheck::abicheck check-headers ${project_flags})
    endif()
    # From here the tool finds abicheck.yaml and the source root, and relative paths work.
    set_tests_properties(${tests} PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" LABELS "${arg_LABELS}")
    if(arg_TIMEOUT)
        set_tests_properties(${tests} PROPERTIES TIMEOUT ${arg_TIMEOUT})
    endif()

    # A library that is held to its headers alone has nothing to record.
    if(arg_HEADERS AND NOT arg_BASELINE AND NOT arg_SNAPSHOT AND NOT arg_MANIFEST)
        return()
    endif()
    add_custom_target(${arg_NAME}_update
        COMMAND abicheck::abicheck ${command} --update
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_dependencies(${arg_NAME}_update ${arg_TARGET} ${arg_PRIVATE_TARGET} ${arg_PLUGIN_TARGETS})
    if(NOT TARGET abicheck_update_baselines)
        add_custom_target(abicheck_update_baselines)
    endif()
    # One after another, since two libraries may share a baseline.
    get_target_property(earlier abicheck_update_baselines MANUALLY_ADDED_DEPENDENCIES)
    if(earlier)
        add_dependencies(${arg_NAME}_update ${earlier})
    endif()
    add_dependencies(abicheck_update_baselines ${arg_NAME}_update)
endfunction()
