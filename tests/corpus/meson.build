# The corpus, as clang's IR for AArch64: `<program>.O0.bc` and `<program>.O2.bc`.
clang = find_program(llvm_bin_dir / 'clang')
corpus = []
foreach source : ['doctest.cpp', 'duktape.c', 'eigen.cpp', 'enough.c', 'fmt.cpp', 'json.cpp',
                  'stb_image.c', 'stb_truetype.c', 'stb_vorbis.c', 'xxhash.c']
  foreach level : ['O0', 'O2']
    corpus += custom_target(
      input: source,
      output: '@BASENAME@.' + level + '.bc',
      depfile: '@BASENAME@.' + level + '.d',
      command: [clang, '--target=aarch64-linux-gnu', '-' + level, '-idirafter', '/usr/include',
                '-w', '-c', '-emit-llvm', '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'])
  endforeach
endforeach
alias_target('corpus', corpus)
