# The corpus, as clang's IR: `<program>.O0.bc` and `<program>.O2.bc`. AArch64's is built here, and
# another target's in its own folder.
corpus_sources = files('doctest.cpp', 'duktape.c', 'eigen.cpp', 'enough.c', 'fmt.cpp', 'json.cpp',
                       'stb_image.c', 'stb_truetype.c', 'stb_vorbis.c', 'xxhash.c')
corpus_command = [find_program(llvm_bin_dir / 'clang'), '-idirafter', '/usr/include', '-w', '-c',
                  '-emit-llvm', '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@']

if 'aarch64' in get_option('targets')
  corpus = []
  foreach source : corpus_sources
    foreach level : ['O0', 'O2']
      corpus += custom_target(
        input: source,
        output: '@BASENAME@.' + level + '.bc',
        depfile: '@BASENAME@.' + level + '.d',
        command: [corpus_command, '--target=aarch64-linux-gnu', '-' + level])
    endforeach
  endforeach
  alias_target('corpus', corpus)
  lit_depends += corpus
endif
