doctest_dep = dependency('doctest', include_type: 'system')
doctest_main = static_library('doctest-main', 'doctest_main.cpp', dependencies: doctest_dep)

subdir('corpus')

# lit calls a test unsupported when it is skipped. No feature is defined, and ./dev fails on a skip.
test('lit', find_program(llvm_bin_dir / 'lit'),
  args: ['--verbose', '--xunit-xml-output', meson.current_build_dir() / 'lit.xml',
         '-Dbuild=' + meson.project_build_root(), '-Dllvm_bin=' + llvm_bin_dir,
         '-Dllvm_include=' + llvm_include_dir, meson.current_source_dir() / 'lit'],
  depends: [corpus, tessel_llc, tessel_plugin, tessel_bench, count_plugin],
  is_parallel: false,
  timeout: 1800)

# Unit tests: one folder each.
subdir('registers')
subdir('frame')
subdir('core')
subdir('graph')
