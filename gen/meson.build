llvm_tablegen_dep = meson.get_compiler('cpp').find_library('LLVMTableGen',
  dirs: llvm_lib_dir, static: true)

tblgen_sources = files(
  'instructions.cpp',
  'instructions_header.cpp',
  'main.cpp',
  'target_name.cpp',
)
subdir('frame')
subdir('import')
subdir('registers')

tblgen = executable('tessel-tblgen', tblgen_sources,
  dependencies: [tessel_dep, llvm_tablegen_dep, llvm_dep],
  install: true)
