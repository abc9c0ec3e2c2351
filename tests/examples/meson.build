# The examples are projects of their own, which find this build's dependencies by name.
options = ['warning_level=2', 'werror=true']
rv64 = subproject('rv64', default_options: options)

# It is loaded for a few small tests, so optimising it would not pay.
lit_depends += [rv64.get_variable('plugin'), shared_library('rv64-mixed', 'mixed_backend.cpp',
  override_options: 'optimization=0',
  dependencies: rv64.get_variable('backend'))]

if host_machine.cpu_family() == 'x86_64'
  lit_depends += subproject('jit', default_options: options).get_variable('jit')
endif
