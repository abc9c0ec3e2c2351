cmake_minimum_required(VERSION 4.4)
project(rv64 CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(tessel 0.2 REQUIRED)

add_library(rv64 SHARED backend.cpp global_isel.cpp printer.cpp)
target_link_libraries(rv64 PRIVATE tessel::llvm)
target_compile_definitions(rv64 PRIVATE NDEBUG)
tessel_add_tables(rv64 rv64.td)

# What LLVM's own register allocator and printer need.
foreach(table asm-writer instr-info register-bank register-info subtarget)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/rv64-${table}.inc")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${TESSEL_LLVM_BINDIR}/llvm-tblgen" -gen-${table} -I "${TESSEL_TDDIR}"
            -I "${TESSEL_LLVM_INCLUDEDIR}" "${CMAKE_CURRENT_SOURCE_DIR}/machine.td" -o "${output}"
    DEPENDS machine.td
    VERBATIM)
  target_sources(rv64 PRIVATE "${output}")
endforeach()
