spirv_registers = custom_target('spirv.registers.hpp',
  input: 'registers.td',
  output: 'spirv.registers.hpp',
  depfile: 'spirv.registers.d',
  command: [tblgen_command, '-gen-registers', '@INPUT@', '-o', '@OUTPUT@'])
