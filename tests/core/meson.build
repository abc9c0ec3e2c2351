core_test_sources = files(
  'aarch64_encodings_test.cpp',
  'bee.cpp',
  'control_test.cpp',
  'decision_tree_test.cpp',
  'floats_test.cpp',
  'integers_test.cpp',
  'memory_test.cpp',
  'pointer_map_test.cpp',
  'routines.cpp',
  'rules_test.cpp',
  'shade_test.cpp',
)

foreach name, description : {'bee': 'bee_rules.td', 'shade': 'shade.td'}
  command = [tblgen_command, '-I', meson.current_source_dir(), '@INPUT@', '-o', '@OUTPUT0@']
  foreach table : ['registers', 'instructions']
    core_test_sources += custom_target(
      input: description,
      output: '@0@.@1@.hpp'.format(name, table),
      depfile: '@0@.@1@.d'.format(name, table),
      command: [command, '-gen-' + table])
  endforeach
  core_test_sources += custom_target(
    input: description,
    output: [name + '.selection.hpp', name + '.selection.cpp', name + '.selection.0.cpp'],
    depfile: name + '.selection.d',
    command: [command, '-gen-selector', '-warnings-are-errors'])
endforeach

# No LLVM here. Optimising these tests would take longer than running them.
test('core', executable('core-test', core_test_sources,
    link_with: doctest_main,
    cpp_args: '-D_GLIBCXX_ASSERTIONS',
    override_options: few_units + 'optimization=0',
    dependencies: [tessel_dep, doctest_dep]),
  timeout: 300)
