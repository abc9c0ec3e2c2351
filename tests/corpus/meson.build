# The corpus, as clang's IR for AArch64: `<program>.O0.bc` and `<program>.O2.bc`.
clang = find_program(llvm_bin_dir / 'clang')
corpus = []
foreach program : ['duktape', 'enough', 'stb_image', 'stb_truetype', 'xxhash']
  foreach level : ['O0', 'O2']
    corpus += custom_target(
      input: program + '.c',
      output: '@0@.@1@.bc'.format(program, level),
      depfile: '@0@.@1@.d'.format(program, level),
      command: [clang, '--target=aarch64-linux-gnu', '-' + level, '-fno-vectorize',
                '-fno-slp-vectorize', '-w', '-c', '-emit-llvm', '-MD', '-MF', '@DEPFILE@',
                '@INPUT@', '-o', '@OUTPUT@'])
  endforeach
endforeach
alias_target('corpus', corpus)
