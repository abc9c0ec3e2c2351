# The tables of five stock targets, which the tests and benchmarks hold against the live libLLVM.
stock_register_headers = []
stock_instruction_headers = []
foreach name, triple : {
  'aarch64': 'aarch64-linux-gnu',
  'amdgpu': 'amdgcn-amd-amdhsa',
  'riscv': 'riscv64-linux-gnu',
  'spirv': 'spirv64',
  'x86': 'x86_64-linux-gnu',
}
  records = custom_target('stock_' + name + '.td',
    output: 'stock_' + name + '.td',
    command: [tblgen, '-import-target=' + triple, '--write-if-changed', '-o', '@OUTPUT@'])
  stock_register_headers += custom_target('stock_' + name + '.registers.hpp',
    input: records,
    output: 'stock_' + name + '.registers.hpp',
    depfile: 'stock_' + name + '.registers.d',
    command: [tblgen_command, '-DTESSEL_REGISTERS_ONLY', '-gen-registers', '@INPUT@',
              '-o', '@OUTPUT@'])
  stock_instruction_headers += custom_target('stock_' + name + '.instructions.hpp',
    input: records,
    output: 'stock_' + name + '.instructions.hpp',
    depfile: 'stock_' + name + '.instructions.d',
    command: [tblgen_command, '-gen-instructions', '@INPUT@', '-o', '@OUTPUT@'])
endforeach

live_target_dep = declare_dependency(
  include_directories: include_directories('../../gen/import'),
  dependencies: [tessel_dep, llvm_dep])
