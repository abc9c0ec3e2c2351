tblgen_includes = ['-I', meson.current_source_dir(), '-I', llvm_include_dir]

# Add an action, the input and `-o @OUTPUT@`, and give the custom target a `depfile`.
tblgen_command = [tblgen, tblgen_includes, '--write-if-changed', '-d', '@DEPFILE@']

foreach target : get_option('targets')
  subdir(target)
endforeach
subdir('spirv')
subdir('stock')
