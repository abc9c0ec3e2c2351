example = subproject('opencl', default_options: ['warning_level=2', 'werror=true'])

lit_depends += [
  example.get_variable('draw'),
  shared_module('substitute-module', 'substitute_module.cpp',
    cpp_args: '-fno-sanitize=all',
    dependencies: dependency('OpenCL')),
]
