aarch64_sources = [files('backend.cpp'), aarch64_instructions, aarch64_registers]

aarch64_sources += [files('framer.cpp'), aarch64_frame, aarch64_registers]

aarch64_sources += [files('selector.cpp'), aarch64_selection]

aarch64_lib = static_library('tessel-aarch64', aarch64_sources,
  link_with: instruction_writer,
  cpp_args: '-fno-exceptions',
  gnu_symbol_visibility: 'hidden',
  dependencies: [tessel_dep, llvm_dep])
alias_target('aarch64', aarch64_lib)
target_libs += aarch64_lib
