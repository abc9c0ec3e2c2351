# The corpus for the baseline processor.
x86_64_corpus = []
foreach source : corpus_sources
  foreach level : ['O0', 'O2']
    x86_64_corpus += custom_target(
      input: source,
      output: '@BASENAME@.' + level + '.bc',
      depfile: '@BASENAME@.' + level + '.d',
      command: [corpus_command, '--target=x86_64-linux-gnu', '-' + level])
  endforeach
endforeach
alias_target('x86_64-corpus', x86_64_corpus)
lit_depends += x86_64_corpus
