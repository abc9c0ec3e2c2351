cmake_minimum_required(VERSION 3.20)
project(jit CXX)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "this JIT writes code for x86-64")
endif()

find_package(tessel 0.2 REQUIRED)

add_executable(jit main.cpp)
target_link_libraries(jit PRIVATE tessel::tessel)
tessel_add_tables(jit host.td)
