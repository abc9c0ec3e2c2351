project('opencl', 'cpp')
add_project_arguments('--std=c++23', language: 'cpp')

draw = executable('draw', 'draw.cpp', dependencies: dependency('OpenCL'))
