frame_test_sources = files('bee_test.cpp', 'upward_test.cpp')
foreach table : ['registers', 'instructions', 'frame']
  frame_test_sources += custom_target(
    input: 'bee.td',
    output: 'bee.@0@.hpp'.format(table),
    depfile: 'bee.@0@.d'.format(table),
    command: [tblgen_command, '-gen-' + table, '@INPUT@', '-o', '@OUTPUT@'])
endforeach

if 'aarch64' in get_option('targets')
  frame_test_sources += [files('aarch64_test.cpp'), aarch64_frame, aarch64_instructions,
                         aarch64_registers]
  test('frame objects',
    executable('frame-objects-test', 'objects_test.cpp', aarch64_frame, aarch64_registers,
      link_with: doctest_main,
      dependencies: [tessel_dep, llvm_dep, doctest_dep]))
endif

if 'x86_64' in get_option('targets')
  frame_test_sources += [files('x86_64_test.cpp'), x86_64_frame, x86_64_instructions,
                         x86_64_registers]
endif

test('frame', executable('frame-test', frame_test_sources,
  override_options: few_units + 'optimization=0',
  link_with: doctest_main,
  dependencies: [tessel_dep, doctest_dep]))
