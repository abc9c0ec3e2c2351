// The least side file: it says what the machine is, and replaces nothing.
include "Otter.td"
include "tessel/porting.td"

def : Machine<i32> {
  let Mode = Wide;
  let StackPointer = R7;
  let Headers = ["otter_operands.hpp"];
}
def : RegisterType<[i32], GPR>;
