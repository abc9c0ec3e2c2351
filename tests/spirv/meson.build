opencl_dep = dependency('OpenCL', include_type: 'system')

lit_depends += shared_module('substitute-module', 'substitute_module.cpp', dependencies: opencl_dep)
