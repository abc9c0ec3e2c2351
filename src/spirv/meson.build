spirv_headers = [spirv_registers, spirv_instructions, spirv_tables, spirv_selection[0]]

spirv_lib = static_library('tessel-spirv', 'backend.cpp', spirv_selection, spirv_headers,
  cpp_args: '-fno-exceptions',
  gnu_symbol_visibility: 'hidden',
  dependencies: [tessel_dep, llvm_dep, dependency('SPIRV-Headers'), dependency('SPIRV-Tools')])
alias_target('spirv', spirv_lib)
target_libs += spirv_lib
