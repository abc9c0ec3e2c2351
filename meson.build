project('tessel', 'cpp',
  version: '0.1.0',
  license: 'Apache-2.0 WITH LLVM-exception',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=2',
                    'werror=true'])

# Designated initialisers that leave out defaulted members are the house style.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')

# The core: headers that need Boost and nothing else.
tessel_dep = declare_dependency(
  include_directories: include_directories('include'),
  dependencies: dependency('boost', version: '>=1.81', include_type: 'system'))

llvm_dep = dependency('llvm', version: ['>=22', '<23'], method: 'config-tool', static: false,
  include_type: 'system')
llvm_include_dir = llvm_dep.get_variable(configtool: 'includedir')
llvm_bin_dir = llvm_dep.get_variable(configtool: 'bindir')
llvm_lib_dir = llvm_dep.get_variable(configtool: 'libdir')

subdir('gen')
subdir('td')
subdir('src')
subdir('bench')
subdir('tests')
