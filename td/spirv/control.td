// Calls, and the ends of blocks. A block names all its successors in one instruction.

// The function's type, the function, and the arguments.
def call_function : Node<1, -1>;
def branch_if : Node<0, 3>;
// A value, the default, and a table in which values and blocks take turns.
def switch_on : Node<0, 3>;
def return_nothing : Node<0, 0>;
// The function's result type, and the value.
def return_value : Node<0, 2>;
def never_reached : Node<0, 0>;

def : Pat<(br bb:$target), (OpBranch $target)>;
def : Pat<(branch_if i1:$test, bb:$ifTrue, bb:$ifFalse),
          (OpBranchConditional $test, $ifTrue, $ifFalse)>;
def : Pat<(return_nothing), (OpReturn)>;
def : Pat<(never_reached), (OpUnreachable)>;

foreach t = integerLanes in
  def : Pat<(switch_on t:$value, bb:$otherwise, constpool:$cases),
            (OpSwitch $value, $otherwise, $cases)>;

foreach t = allTypes in {
  def : Pat<(t (call_function vt:$type, variable_ops)),
            (OpFunctionCall (TypeOf $type), variable_ops)>;
  def : Pat<(return_value vt:$type, t:$value), (OpReturnValue (TypeOf $type), $value)>;
}
