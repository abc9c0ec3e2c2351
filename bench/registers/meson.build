register_bench = executable('tessel-register-bench', 'generator.cpp', 'main.cpp', 'queries.cpp',
  stock_register_headers,
  cpp_args: ['-DTESSEL_TBLGEN="@0@"'.format(tblgen.full_path()),
             '-DTESSEL_SOURCE="@0@"'.format(meson.project_source_root()),
             '-DTESSEL_COMPILER="@0@"'.format(cpp.cmd_array()[-1]),
             '-DTESSEL_LLVM_BIN="@0@"'.format(llvm_bin_dir),
             '-DTESSEL_LLVM_INCLUDE="@0@"'.format(llvm_include_dir)],
  dependencies: [live_target_dep, dependency('benchmark', include_type: 'system')])
