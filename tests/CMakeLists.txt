find_package(FLINT REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(doctest REQUIRED)
include("${doctest_DIR}/doctest.cmake")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS lib/*.cpp verify/*.cpp support/*.cpp)
add_executable(everypath_tests ${sources})
target_include_directories(everypath_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(everypath_tests PRIVATE everypath_verify doctest::doctest nlohmann_json::nlohmann_json)
target_compile_definitions(everypath_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  EVERYPATH_ROOT="${PROJECT_SOURCE_DIR}" EVERYPATH_PROGRAM="$<TARGET_FILE:everypath_program>")
# The time goes into the library, which is optimised; this keeps the tests quick to compile.
target_compile_options(everypath_tests PRIVATE -O1)
# doctest uses __COUNTER__ and <ciso646>.
target_compile_options(everypath_tests PRIVATE "$<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions;-Wno-cpp>")
add_dependencies(everypath_tests everypath_program)
doctest_discover_tests(everypath_tests)

# Every case under cases/ must pass.
file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/cases/*.case")
foreach(case IN LISTS cases)
  add_test(NAME "${case}" COMMAND everypath_program check "${case}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

# The hand-written baselines get every advantage that their author would give them.
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
add_executable(by_hand EXCLUDE_FROM_ALL bench/by_hand.cpp)
target_compile_options(by_hand PRIVATE -O3 -march=native -Wno-conversion -Wno-sign-compare)
target_link_libraries(by_hand PRIVATE "${GMPXX_LIBRARY}" FLINT::FLINT)

add_executable(library_bench EXCLUDE_FROM_ALL bench/library.cpp)
target_link_libraries(library_bench PRIVATE everypath)

if(TARGET everypath_mpi AND MPIEXEC_EXECUTABLE)
  add_test(NAME "two MPI ranks" COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/verify/ranks_test.sh" "${MPIEXEC_EXECUTABLE}"
    $<TARGET_FILE:everypath_program>)
  set_tests_properties("two MPI ranks" PROPERTIES PROCESSORS 2)
endif()

find_program(CHROMIUM NAMES chromium chromium-browser)
if(CHROMIUM)
  add_test(NAME "the HTML report in a browser" COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/verify/browser_test.sh" "${CHROMIUM}"
    $<TARGET_FILE:everypath_program>)
endif()

add_executable(own_method EXCLUDE_FROM_ALL install/own_method.cpp)
target_link_libraries(own_method PRIVATE everypath)
if(EVERYPATH_INSTALL AND NOT EVERYPATH_SANITIZE)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  foreach(way prefix fetch deb)
    if(DPKG_SHLIBDEPS OR NOT way STREQUAL "deb")
      add_test(NAME "installation by ${way}" COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/install/install_test.sh" ${way}
        "${PROJECT_BINARY_DIR}")
      set_tests_properties("installation by ${way}" PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}" PROCESSORS 2)
    endif()
  endforeach()
endif()

# The fuzzers always have a target, so that they are linted, but they link only against libFuzzer.
foreach(name case_fuzzer document_fuzzer)
  if(EVERYPATH_SANITIZE MATCHES fuzzer)
    add_executable(${name} fuzz/${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL fuzz/${name}.cpp)
  endif()
  target_link_libraries(${name} PRIVATE everypath_verify)
endforeach()

# A race checker cannot see how oneTBB's own binary synchronises, so plain threads stand in for it.
add_library(plain_threads OBJECT EXCLUDE_FROM_ALL fuzz/plain_threads.cpp)
target_link_libraries(plain_threads PRIVATE everypath)
if(EVERYPATH_SANITIZE MATCHES thread)
  target_sources(everypath_tests PRIVATE $<TARGET_OBJECTS:plain_threads>)
  target_sources(everypath_program PRIVATE $<TARGET_OBJECTS:plain_threads>)
endif()

# The processor picks one of three builds of the kernels, so the narrower two are reached by emulation.
find_program(QEMU qemu-x86_64)
if(QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT EVERYPATH_SANITIZE)
  foreach(processor Haswell qemu64)
    add_test(NAME "the engines on ${processor}" COMMAND "${QEMU}" -cpu ${processor} $<TARGET_FILE:everypath_tests>
      --test-suite=properties --source-file=*/engines/*)
    set_tests_properties("the engines on ${processor}" PROPERTIES ENVIRONMENT EVERYPATH_TRIALS=0.15)
  endforeach()
endif()
