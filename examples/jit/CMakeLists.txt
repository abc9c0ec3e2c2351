cmake_minimum_required(VERSION 4.4)
project(jit CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "this JIT writes code for x86-64")
endif()

find_package(tessel 0.2 REQUIRED)

add_executable(jit main.cpp)
target_link_libraries(jit PRIVATE tessel::tessel)
tessel_add_tables(jit host.td)
