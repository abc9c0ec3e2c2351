test('graph', executable('graph-test', 'probabilities_test.cpp',
  link_with: doctest_main,
  dependencies: [tessel_dep, doctest_dep]))
