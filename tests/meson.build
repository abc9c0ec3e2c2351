# Under clang, doctest includes a header that the standard library warns about.
doctest_dep = declare_dependency(
  compile_args: '-Wno-cpp',
  dependencies: dependency('doctest', include_type: 'system'))
doctest_main = static_library('doctest-main', 'doctest_main.cpp', dependencies: doctest_dep)

# What lit's tests run and read. The folders below add to it.
lit_depends = [tessel_llc, tessel_plugin, tessel_bench, count_plugin]

subdir('examples')

subdir('corpus')

if 'amdgpu' in get_option('targets')
  subdir('wave')
endif

foreach target : get_option('targets')
  if fs.exists(target / 'meson.build')
    subdir(target)
  endif
endforeach

# lit calls a test unsupported when it is skipped. No feature is defined, and ./dev fails on a skip.
test('lit', find_program(llvm_bin_dir / 'lit'),
  args: ['--verbose', '--xunit-xml-output', meson.current_build_dir() / 'lit.xml',
         '-Dbuild=' + meson.project_build_root(), '-Dllvm_bin=' + llvm_bin_dir,
         '-Dllvm_include=' + llvm_include_dir, meson.current_source_dir() / 'lit'],
  depends: lit_depends,
  is_parallel: false,
  timeout: 1800)

# Unit tests: one folder each.
subdir('registers')
subdir('frame')
subdir('core')
subdir('graph')
if cpu_targets != []
  subdir('orc')
endif
