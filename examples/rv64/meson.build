project('rv64', 'cpp', default_options: ['b_ndebug=true'])
add_project_arguments('--std=c++23', language: 'cpp')

tessel = dependency('tessel-llvm', fallback: 'tessel', default_options: ['targets=[]'])
llvm_bin = tessel.get_variable('llvm_bindir')
includes = ['-I', meson.current_source_dir(), '-I', tessel.get_variable('tddir'),
            '-I', tessel.get_variable('llvm_includedir')]

tables = custom_target(
  input: 'rv64.td',
  output: ['rv64.tables.hpp', 'rv64.tables.cpp', 'rv64.tables.0.cpp'],
  depfile: 'rv64.tables.d',
  command: [find_program(tessel.get_variable('tblgen')), '-gen-target', includes, '@INPUT@',
            '-o', '@OUTPUT0@', '-d', '@DEPFILE@', '--write-if-changed'])

# What LLVM's own register allocator and printer need.
llvm_tables = []
foreach table : ['asm-writer', 'instr-info', 'register-bank', 'register-info', 'subtarget']
  llvm_tables += custom_target(
    input: 'machine.td',
    output: 'rv64-@0@.inc'.format(table),
    depfile: 'rv64-@0@.d'.format(table),
    command: [llvm_bin / 'llvm-tblgen', '-gen-' + table, includes, '@INPUT@',
              '-o', '@OUTPUT@', '-d', '@DEPFILE@'])
endforeach

# llvm-tblgen's output has parameters that it does not use.
needs = declare_dependency(dependencies: tessel, compile_args: '-Wno-unused-parameter')

plugin = shared_library('rv64', 'backend.cpp', 'global_isel.cpp', 'printer.cpp',
  tables, llvm_tables,
  dependencies: needs)

# For a project that extends the back end.
backend = declare_dependency(
  link_with: plugin, sources: [tables[0], llvm_tables], include_directories: '.', dependencies: needs)
