executable('tessel-spirv-bench', 'main.cpp',
  link_with: spirv_lib,
  dependencies: [tessel_dep, llvm_dep])
