instruction_writer = static_library('tessel-instruction-writer', 'instruction_writer.cpp',
  cpp_args: '-fno-access-control',
  dependencies: [tessel_dep, llvm_dep])

target_libs = []
target_defines = []
foreach target : get_option('targets')
  subdir(target)
  target_defines += '-DTESSEL_TARGET_' + target.to_upper()
endforeach

driver_dep = declare_dependency(
  link_with: static_library('tessel-driver', 'compile.cpp',
    cpp_args: target_defines,
    link_with: target_libs,
    dependencies: [tessel_dep, llvm_dep]),
  include_directories: include_directories('.'),
  dependencies: [tessel_dep, llvm_dep])

tessel_llc = executable('tessel-llc', 'tessel_llc.cpp', dependencies: driver_dep, install: true)

tessel_plugin = shared_module('tessel-plugin', 'plugin.cpp',
  name_prefix: '',
  cpp_args: '-DTESSEL_VERSION="@0@"'.format(meson.project_version()),
  link_args: '-Wl,-Bsymbolic',
  dependencies: driver_dep,
  install: true)
