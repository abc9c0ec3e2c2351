count_plugin = shared_module('count-plugin', 'count_plugin.cpp', cpp_args: '-fno-sanitize=all')

tessel_bench = executable('tessel-bench',
  'compile_time.cpp', 'main.cpp', 'processes.cpp', 'report.cpp',
  cpp_args: ['-DTESSEL_LLC="@0@"'.format(tessel_llc.full_path()),
             '-DTESSEL_LLVM_BIN="@0@"'.format(llvm_bin_dir),
             '-DTESSEL_COUNT_PLUGIN="@0@"'.format(count_plugin.full_path())],
  override_options: few_units,
  dependencies: [driver_dep, dependency('benchmark', include_type: 'system')])

alias_target('bench-tools', tessel_bench, tessel_llc, count_plugin)

subdir('registers')
if cpu_targets != []
  subdir('orc')
endif
foreach target : get_option('targets')
  if fs.exists(target / 'meson.build')
    subdir(target)
  endif
endforeach
