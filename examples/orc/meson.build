project('queries', 'cpp', default_options: ['cpp_std=c++20', 'b_ndebug=true'])

queries_dep = declare_dependency(
  include_directories: '.',
  dependencies: dependency('tessel-orc', fallback: 'tessel'))

queries = executable('queries', 'main.cpp', dependencies: queries_dep)
