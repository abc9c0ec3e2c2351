x86_64_sources = [files('backend.cpp'), x86_64_instructions, x86_64_registers]

x86_64_sources += [files('framer.cpp'), x86_64_frame, x86_64_registers]

x86_64_sources += [files('selector.cpp'), x86_64_selection]

x86_64_lib = static_library('tessel-x86_64', x86_64_sources,
  link_with: instruction_writer,
  cpp_args: '-fno-exceptions',
  gnu_symbol_visibility: 'hidden',
  dependencies: [tessel_dep, llvm_dep])
alias_target('x86_64', x86_64_lib)
target_libs += x86_64_lib
