project('queries', 'cpp', default_options: ['b_ndebug=true'])
add_project_arguments('--std=c++23', language: 'cpp')

queries_dep = declare_dependency(
  include_directories: '.',
  dependencies: dependency('tessel-orc', fallback: 'tessel'))

queries = executable('queries', 'main.cpp', dependencies: queries_dep)
