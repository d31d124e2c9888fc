# A user's project: with EVERYPATH_URL it fetches everypath, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 4.4)
project(own_method LANGUAGES CXX)

if(EVERYPATH_URL)
  include(FetchContent)
  FetchContent_Declare(everypath GIT_REPOSITORY "${EVERYPATH_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(everypath)
else()
  find_package(everypath 0.1 REQUIRED)
endif()

add_executable(own_method own_method.cpp)
target_link_libraries(own_method PRIVATE everypath::everypath)
