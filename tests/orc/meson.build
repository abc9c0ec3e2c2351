triples = []
foreach target : cpu_targets
  triples += '"@0@-unknown-linux-gnu"'.format(target)
endforeach

# Optimising the test itself would not pay.
test('orc', executable('orc-test', 'orc_test.cpp',
    cpp_args: ['-DTESSEL_TRIPLES=' + ','.join(triples), has_host_target ? '-DTESSEL_HAS_HOST' : []],
    link_with: doctest_main,
    override_options: 'optimization=0',
    dependencies: [orc_example.get_variable('queries_dep'), doctest_dep, dependency('threads')]),
  timeout: 120)

if has_host_target
  test('orc example', orc_example.get_variable('queries'))
endif
