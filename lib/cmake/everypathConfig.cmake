# Defines everypath::everypath for find_package(everypath).
include(CMakeFindDependencyMacro)
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_dependency(FLINT)
list(POP_FRONT CMAKE_MODULE_PATH)
find_dependency(Boost 1.74 CONFIG)
find_dependency(TBB)
include("${CMAKE_CURRENT_LIST_DIR}/everypathTargets.cmake")
