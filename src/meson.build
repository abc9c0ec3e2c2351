# The one part of the adapters that is not a header.
instruction_writer = static_library('tessel-llvm', 'instruction_writer.cpp',
  cpp_args: '-fno-access-control',
  dependencies: [tessel_dep, llvm_dep],
  install: true)

# Without a built-in target the tools have nothing to compile for.
has_targets = get_option('targets') != []

cpu_targets = []
foreach target : ['aarch64', 'x86_64']
  cpu_targets += target in get_option('targets') ? target : []
endforeach
has_host_target = host_machine.cpu_family() in cpu_targets

target_libs = []
target_defines = []
foreach target : get_option('targets')
  subdir(target)
  target_defines += '-DTESSEL_TARGET_' + target.to_upper()
endforeach

driver_dep = declare_dependency(
  link_with: static_library('tessel-driver', 'compile.cpp', 'tools.cpp',
    cpp_args: target_defines,
    link_with: target_libs,
    build_by_default: false,
    dependencies: [tessel_dep, llvm_dep]),
  include_directories: include_directories('.'),
  dependencies: [tessel_dep, llvm_dep])

tessel_llc = executable('tessel-llc', 'tessel_llc.cpp',
  dependencies: driver_dep,
  build_by_default: has_targets,
  install: has_targets)

tessel_plugin = shared_module('tessel-plugin', 'plugin.cpp',
  name_prefix: '',
  cpp_args: '-DTESSEL_VERSION="@0@"'.format(meson.project_version()),
  link_args: '-Wl,-Bsymbolic',
  dependencies: driver_dep,
  build_by_default: has_targets,
  install: has_targets)

# Installed, it holds the driver and the targets too.
orc_lib = static_library('tessel-orc', 'orc.cpp',
  dependencies: driver_dep,
  build_by_default: cpu_targets != [],
  install: cpu_targets != [])
