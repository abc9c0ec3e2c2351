amdgpu_sources = [files('backend.cpp'), amdgpu_instructions, amdgpu_registers]

amdgpu_sources += [files('selector.cpp'), amdgpu_selection]

# On its own, for the tests that leave selection to LLVM.
amdgpu_framer = static_library('tessel-amdgpu-framer',
  'framer.cpp', amdgpu_instructions, amdgpu_registers,
  link_with: instruction_writer,
  cpp_args: '-fno-exceptions',
  gnu_symbol_visibility: 'hidden',
  dependencies: [tessel_dep, llvm_dep])

amdgpu_lib = static_library('tessel-amdgpu', amdgpu_sources,
  link_with: [amdgpu_framer, instruction_writer],
  cpp_args: '-fno-exceptions',
  gnu_symbol_visibility: 'hidden',
  dependencies: [tessel_dep, llvm_dep])
alias_target('amdgpu', amdgpu_lib)
target_libs += amdgpu_lib
