# What find_package(abicheck) loads: the tool as abicheck::abicheck, and abicheck_add_test().
include("${CMAKE_CURRENT_LIST_DIR}/abicheckTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AbicheckTests.cmake")
