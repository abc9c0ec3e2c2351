# What other projects use: `tessel` is the core, and `tessel-llvm` adds the adapters. Both have the
# same variables whether they are installed or come from a subproject.
prefix = get_option('prefix')
td_dir = get_option('datadir') / 'tessel' / 'td'

# The built-in targets are in the tools. Their headers need generated tables, and stay behind.
install_subdir(meson.project_source_root() / 'include/tessel',
  install_dir: get_option('includedir'),
  exclude_directories: ['targets', 'llvm/targets'])
install_subdir(meson.project_source_root() / 'td/tessel', install_dir: td_dir)

llvm_variables = {'llvm_includedir': llvm_include_dir, 'llvm_bindir': llvm_bin_dir}

# The headers and the generated tables leave out members that have defaults.
flags = '-Wno-missing-field-initializers'
core_dep = declare_dependency(dependencies: tessel_dep, compile_args: flags)

variables = {'tblgen': 'tessel-tblgen', 'tddir': meson.project_source_root() / 'td'}
meson.override_find_program('tessel-tblgen', tblgen)
meson.override_dependency('tessel',
  declare_dependency(dependencies: core_dep, variables: variables + llvm_variables))
meson.override_dependency('tessel-llvm',
  declare_dependency(
    link_with: instruction_writer,
    dependencies: [core_dep, llvm_dep],
    variables: variables + llvm_variables))

variables = {
  'tblgen': '${prefix}' / get_option('bindir') / 'tessel-tblgen',
  'tddir': '${prefix}' / td_dir,
}
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'tessel',
  description: 'Instruction selection, calls and frames from TableGen, without LLVM',
  extra_cflags: flags,
  variables: variables + llvm_variables)
pkgconfig.generate(
  name: 'tessel-llvm',
  description: 'Tessel\'s adapters for a back end that is registered with LLVM',
  requires: 'tessel',
  extra_cflags: '-isystem' + llvm_include_dir,
  libraries: ['-L${prefix}' / get_option('libdir'), '-ltessel-llvm', '-L' + llvm_lib_dir, '-lLLVM'],
  variables: variables + llvm_variables)

# The built-in CPU targets, as a compiler for ORC.
if cpu_targets != []
  meson.override_dependency('tessel-orc',
    declare_dependency(link_with: orc_lib, dependencies: [tessel_dep, llvm_dep]))
  pkgconfig.generate(
    name: 'tessel-orc',
    description: 'Tessel as the compiler of an ORC JIT',
    requires: 'tessel-llvm',
    libraries: ['-L${prefix}' / get_option('libdir'), '-ltessel-orc'])
endif

foreach name : ['tessel-config.cmake', 'tessel-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: llvm_variables + {
      'llvm_libdir': llvm_lib_dir,
      'flags': flags,
      'version': meson.project_version(),
      'bindir': prefix / get_option('bindir'),
      'includedir': prefix / get_option('includedir'),
      'libdir': prefix / get_option('libdir'),
      'tddir': prefix / td_dir,
    },
    install_dir: get_option('libdir') / 'cmake' / 'tessel')
endforeach
