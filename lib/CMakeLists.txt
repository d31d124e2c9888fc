find_package(FLINT REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(TBB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS everypath/*.cpp)
add_library(everypath STATIC ${sources})
add_library(everypath::everypath ALIAS everypath)
target_compile_features(everypath PUBLIC cxx_std_23)
target_include_directories(everypath PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_link_libraries(everypath PUBLIC FLINT::FLINT Boost::headers PRIVATE TBB::tbb)

# A project that fetches this one may set no build type, or want it inside a shared library.
target_compile_options(everypath PRIVATE $<$<CONFIG:>:-O2> -fno-semantic-interposition)
set_target_properties(everypath PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Intervals round upward, which the compiler must not assume away, fuse, or move out of its scope by inlining across files.
target_compile_options(everypath PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -frounding-math -fno-lto
  $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
set_target_properties(everypath PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
file(GLOB_RECURSE kernels everypath/engines/*_kernel.cpp)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O3)
