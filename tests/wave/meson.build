tessel_wave = executable('tessel-wave',
  'access.cpp', 'arithmetic.cpp', 'code_object.cpp', 'control.cpp', 'floats.cpp', 'integers.cpp',
  'launch.cpp', 'main.cpp', 'statement.cpp', 'step.cpp',
  cpp_args: '-fno-exceptions',
  override_options: few_units + 'optimization=1',
  dependencies: llvm_dep)
lit_depends += tessel_wave

lit_depends += shared_module('frame-plugin', 'frame_plugin.cpp',
  link_with: amdgpu_framer,
  dependencies: [tessel_dep, llvm_dep])
