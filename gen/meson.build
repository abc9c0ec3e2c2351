llvm_tablegen_dep = cpp.find_library('LLVMTableGen',
  dirs: llvm_lib_dir, static: true)

tblgen_sources = files(
  'instructions.cpp',
  'instructions_header.cpp',
  'main.cpp',
  'table_writer.cpp',
  'tables.cpp',
  'target_name.cpp',
  'whole_target.cpp',
)
subdir('frame')
subdir('import')
subdir('registers')
subdir('selection')

tblgen = executable('tessel-tblgen', tblgen_sources,
  dependencies: [tessel_dep, llvm_tablegen_dep, llvm_dep],
  override_options: few_units,
  install: true)
