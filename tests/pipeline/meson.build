test('edge probabilities',
  executable('edge-probabilities-test', 'edge_probabilities_test.cpp',
    cpp_args: '-DTESSEL_CORPUS="@0@"'.format(meson.project_build_root() / 'tests/corpus'),
    link_with: doctest_main,
    dependencies: [tessel_dep, llvm_dep, doctest_dep]),
  depends: corpus)
