project('opencl', 'cpp')

draw = executable('draw', 'draw.cpp', dependencies: dependency('OpenCL'))
