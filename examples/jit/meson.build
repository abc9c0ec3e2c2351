project('jit', 'cpp')
add_project_arguments('--std=c++23', language: 'cpp')
assert(host_machine.cpu_family() == 'x86_64', 'this JIT writes code for x86-64')

# Before a call through a pointer, this sanitizer reads a header that generated code does not have.
add_project_arguments(meson.get_compiler('cpp').get_supported_arguments('-fno-sanitize=function'),
  language: 'cpp')

tessel = dependency('tessel', fallback: 'tessel', default_options: ['targets=[]'])

tables = custom_target(
  input: 'host.td',
  output: ['host.tables.hpp', 'host.tables.cpp', 'host.tables.0.cpp'],
  depfile: 'host.tables.d',
  command: [find_program(tessel.get_variable('tblgen')), '-gen-target',
            '-I', tessel.get_variable('tddir'), '-I', tessel.get_variable('llvm_includedir'),
            '@INPUT@', '-o', '@OUTPUT0@', '-d', '@DEPFILE@', '--write-if-changed'])

jit = executable('jit', 'main.cpp', tables, dependencies: tessel)
