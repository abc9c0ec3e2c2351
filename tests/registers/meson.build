sample_headers = []
foreach table : ['registers', 'instructions']
  sample_headers += custom_target('sample.' + table + '.hpp',
    input: 'sample.td',
    output: 'sample.' + table + '.hpp',
    depfile: 'sample.' + table + '.d',
    command: [tblgen_command, '-gen-' + table, '@INPUT@', '-o', '@OUTPUT@'])
endforeach

query_test_sources = [files('sample_test.cpp'), sample_headers]
if 'spirv' in get_option('targets')
  query_test_sources += [files('spirv_test.cpp'), spirv_registers]
endif

# Without LLVM, as a JIT would use the tables.
test('register queries',
  executable('register-queries-test', query_test_sources,
    link_with: doctest_main,
    dependencies: [tessel_dep, doctest_dep]))

test('registers against libLLVM',
  executable('live-registers-test', 'live_test.cpp',
    stock_register_headers, stock_instruction_headers,
    # Five large instantiations, which take longer to optimise further than to run.
    override_options: 'optimization=1',
    link_with: doctest_main,
    dependencies: [live_target_dep, doctest_dep]),
  timeout: 300)
