aarch64_stock = custom_target('aarch64.stock.td',
  output: 'aarch64.stock.td',
  command: [tblgen, '-import-target=aarch64-linux-gnu', '--write-if-changed', '-o', '@OUTPUT@'])

aarch64_registers = custom_target('aarch64.registers.hpp',
  input: aarch64_stock,
  output: 'aarch64.registers.hpp',
  depfile: 'aarch64.registers.d',
  command: [tblgen_command, '-gen-registers', '@INPUT@', '-o', '@OUTPUT@'])

aarch64_instructions = custom_target('aarch64.instructions.hpp',
  input: aarch64_stock,
  output: 'aarch64.instructions.hpp',
  depfile: 'aarch64.instructions.d',
  command: [tblgen_command, '-gen-instructions', '@INPUT@', '-o', '@OUTPUT@'])

aarch64_frame = custom_target('aarch64.frame.hpp',
  input: 'frame.td',
  output: 'aarch64.frame.hpp',
  depfile: 'aarch64.frame.d',
  depends: aarch64_stock,
  command: [tblgen_command, '-I', meson.current_build_dir(), '-gen-frame', '@INPUT@', '-o',
            '@OUTPUT@'])

aarch64_selection_outputs = ['aarch64.selection.hpp', 'aarch64.selection.cpp']
foreach group : range(4)
  aarch64_selection_outputs += 'aarch64.selection.@0@.cpp'.format(group)
endforeach
aarch64_selection = custom_target('aarch64.selection.hpp',
  input: 'aarch64.td',
  output: aarch64_selection_outputs,
  depfile: 'aarch64.selection.d',
  depends: aarch64_stock,
  command: [tblgen_command, '-I', '@OUTDIR@', '-gen-selector', '-groups=4', '-warnings-are-errors',
            '@INPUT@', '-o', '@OUTPUT0@'])
