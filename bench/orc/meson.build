orc_example = subproject('orc', default_options: ['warning_level=2', 'werror=true'])

executable('tessel-orc-bench', 'main.cpp',
  build_by_default: has_host_target,
  dependencies: [orc_example.get_variable('queries_dep'),
                 dependency('benchmark', include_type: 'system')])
