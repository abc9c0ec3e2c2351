// What SelectionDAG's C++ did for Otter.
include "bare.td"

def : ReplaceComplex<address, "splitAddress">;
def : ReplaceTest<disjoint_or, [{ return N.is(NodeFlags::disjoint); }]>;
def : ReplaceTransform<bit_number, [{ return std::countr_zero(N.unsignedValue()); }]>;
def : ReplacePredicate<ForSize, "Subtarget.optimizeForSize">;
def : ReplaceNode<Wrapper, PatFrag<(ops node:$symbol), (i32 $symbol)>>;
def : LeaveOut<(ops MULW)>;

#ifdef HAS_CLASS
def : SubtargetClass<"llvm::OtterSubtarget", "otter_subtarget.hpp">;
#else
def : ReplacePredicate<IsRecent, "Subtarget.has(\"recent\")">;
#endif

def Flags : Producer;
def : Produce<Flags, (setcc $a, $b, cond:$cc), (seq (Compare $a, $b), $cc)>;
def : Pat<(brcond Flags:$cc, bb:$target), (BCC $target, $cc)>;

def : Pat<(tessel_call $callee), (call $callee)>;
def : Pat<(ret), (Return)>;

def : ReplaceAction<CCCustom<"assignRegister">, CCAssignToReg<[R1, R2, R3]>>;
def : Convention<[0, 8], CC_Otter, RetCC_Otter>;
def Routines : CallingConv<[CCAssignToReg<[R5, R6]>]>;
def : Convention<[RuntimeConvention], Routines, RetCC_Otter>;
