find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(MD4C_INCLUDE_DIR md4c.h REQUIRED)
find_library(MD4C_LIBRARY md4c REQUIRED)
find_path(NLOPT_INCLUDE_DIR nlopt.h REQUIRED)
find_library(NLOPT_LIBRARY nlopt REQUIRED)

# All but main, so that the tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS audit/*.cpp claims/*.cpp commands/*.cpp explore/*.cpp language/*.cpp reports/*.cpp)
add_library(everypath_verify STATIC ${sources})
target_include_directories(everypath_verify PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}"
  PRIVATE "${UTF8PROC_INCLUDE_DIR}" "${MD4C_INCLUDE_DIR}" "${NLOPT_INCLUDE_DIR}")
target_link_libraries(everypath_verify PUBLIC everypath fmt::fmt PRIVATE nlohmann_json::nlohmann_json
  "${UTF8PROC_LIBRARY}" "${MD4C_LIBRARY}" "${NLOPT_LIBRARY}" Threads::Threads ${CMAKE_DL_LIBS})

add_executable(everypath_program main.cpp)
set_target_properties(everypath_program PROPERTIES OUTPUT_NAME everypath RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(everypath_program PRIVATE EVERYPATH_VERSION="${PROJECT_VERSION}")
target_link_libraries(everypath_program PRIVATE everypath_verify CLI11::CLI11)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_library(everypath_mpi MODULE ranks/mpi_peers.cpp)
  set_target_properties(everypath_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_include_directories(everypath_mpi PRIVATE $<TARGET_PROPERTY:everypath,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(everypath_mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(everypath_program everypath_mpi)
  set_target_properties(everypath_program PROPERTIES BUILD_RPATH "$ORIGIN")
endif()
