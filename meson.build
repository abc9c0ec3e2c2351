# Assertions stay off, as they are in the libLLVM whose headers we include.
project('tessel', 'cpp',
  version: '0.2.0',
  license: 'Apache-2.0 WITH LLVM-exception',
  subproject_dir: 'examples',
  meson_version: '>=1.0.0',
  default_options: ['optimization=2', 'debug=false', 'warning_level=2', 'werror=true',
                    'b_ndebug=true'])

cpp = meson.get_compiler('cpp')
assert(cpp.version().version_compare(cpp.get_id() == 'gcc' ? '>=16' : '>=22'),
  'Tessel needs GCC 16 or clang 22')
assert(cpp.get_define('_GLIBCXX_RELEASE', prefix: '#include <version>').version_compare('>=16'),
  'Tessel needs the standard library of GCC 16')

# Debian's Meson has no value of `cpp_std` for it, and warns about the flag with one dash.
add_project_arguments('--std=c++23', language: 'cpp')

# Designated initialisers that leave out defaulted members are the house style.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')

# The core: headers that need Boost and nothing else.
tessel_dep = declare_dependency(
  include_directories: include_directories('include'),
  dependencies: dependency('boost', version: '>=1.81', include_type: 'system'))

# Meson 1.0's own search for LLVM does not know of version 22.
llvm_config = find_program('llvm-config-22', version: ['>=22', '<23'])
llvm_include_dir = run_command(llvm_config, '--includedir', check: true).stdout().strip()
llvm_bin_dir = run_command(llvm_config, '--bindir', check: true).stdout().strip()
llvm_lib_dir = run_command(llvm_config, '--libdir', check: true).stdout().strip()
llvm_dep = declare_dependency(
  include_directories: include_directories(llvm_include_dir, is_system: true),
  dependencies: cpp.find_library('LLVM', dirs: llvm_lib_dir))

# For a program of many small files, each of which would spend most of its time on the same headers.
few_units = ['unity=on', 'unity_size=26']

fs = import('fs')

subdir('gen')
subdir('td')
subdir('src')
subdir('package')

if get_option('tests') and not meson.is_subproject()
  subdir('bench')
  subdir('tests')
endif
