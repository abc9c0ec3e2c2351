// Loads and stores. targets/amdgpu/memory.hpp cuts each access to a size that its memory has, and
// wraps the address in a node that names the memory and holds an offset that is in range.

def flat_address : Node<"AMDGPU::FLAT_ADDRESS", [i32], [i64, i32]>;
def global_address : Node<"AMDGPU::GLOBAL_ADDRESS", [i32], [i64, i32]>;
def local_address : Node<"AMDGPU::LOCAL_ADDRESS", [i32], [i32, i32]>;
def private_address : Node<"AMDGPU::PRIVATE_ADDRESS", [i32], [i32, i32]>;
// From the stack pointer, which counts the bytes of a whole wave where scratch is swizzled.
def outgoing_address : Node<"AMDGPU::OUTGOING_ADDRESS", [i32], [i32]>;

// `Load` and `Store` are the operands of the instructions `Prefix`...`Suffix`. `$v` is the value.
class Mode<string prefix, string suffix, dag address, dag load, dag store,
           list<Predicate> needs = [], int preference = 0> {
  string Prefix = prefix;
  string Suffix = suffix;
  dag Address = address;
  dag Load = load;
  dag Store = store;
  list<Predicate> Needs = needs;
  int Preference = preference;
}

class Plain<string prefix, string suffix, SDNode memory>
    : Mode<prefix, suffix, (memory $p, imm:$o), (ops $p, $o), (ops $p, $v, $o)>;
class ScalarBase<dag address, dag index>
    : Mode<"GLOBAL", "_SADDR", (global_address address, imm:$o), (ops $p, index, $o),
           (ops index, $v, $p, $o), [], 1>;
class Buffer<dag base>
    : Mode<"BUFFER", "_OFFEN", (private_address base, imm:$o), (ops $p, PRIVATE_RSRC_REG, 0, $o),
           (ops $v, $p, PRIVATE_RSRC_REG, 0, $o), [BufferScratch]>;
class Scratch<string suffix, dag base, int preference = 0>
    : Mode<"SCRATCH", suffix, (private_address base, imm:$o), (ops $p, $o), (ops $v, $p, $o),
           [FlatScratch], preference>;

defvar SharedModes = [
  Plain<"FLAT", "", flat_address>,
  Plain<"GLOBAL", "", global_address>,
  ScalarBase<(i64 i64:$p), (V_MOV_B32_e32 0)>,
  ScalarBase<(add i64:$p, (zext i32:$i)), (i32 $i)>,
  Plain<"DS", "_gfx9", local_address>,
];
defvar Modes = !listconcat(SharedModes, [
  Buffer<(i32 i32:$p)>,
  Buffer<(i32 frameindex:$p)>,
  Scratch<"", (i32 i32:$p)>,
  Scratch<"_SADDR", (i32 i32:$p), 1>,
  Scratch<"_SADDR", (i32 frameindex:$p)>,
]);
// Outgoing arguments are only written.
defvar StoreModes = !listconcat(Modes, [
  Mode<"BUFFER", "_OFFSET", (outgoing_address imm:$o), (ops),
       (ops $v, PRIVATE_RSRC_REG, SP_REG, $o), [BufferScratch]>,
  Mode<"SCRATCH", "_SADDR", (outgoing_address imm:$o), (ops), (ops $v, SP_REG, $o), [FlatScratch]>,
]);

// `local` is what the instructions for local memory call the size.
multiclass Load<ValueType type, SDPatternOperator op, string size, string local> {
  foreach m = Modes in if !or(!le(type.Size, 32), !ne(m.Prefix, "BUFFER")) then {
    defvar name = !if(!eq(m.Prefix, "DS"), "_READ_" # local, "_LOAD_" # size);
    let Predicates = m.Needs, AddedComplexity = m.Preference in
    def : Pat<(type (op m.Address)), !setdagop(m.Load, I<m.Prefix # name # m.Suffix>.Op)>;
  }
}
multiclass Store<ValueType type, SDPatternOperator op, string size, string local> {
  foreach m = StoreModes in if !or(!le(type.Size, 32), !ne(m.Prefix, "BUFFER")) then {
    defvar name = !if(!eq(m.Prefix, "DS"), "_WRITE_" # local, "_STORE_" # size);
    let Predicates = m.Needs, AddedComplexity = m.Preference in
    def : Pat<(op type:$v, m.Address), !setdagop(m.Store, I<m.Prefix # name # m.Suffix>.Op)>;
  }
}

class Dwords<ValueType type> {
  string Name = "DWORD" # !if(!eq(type.Size, 32), "", "X" # !div(type.Size, 32));
}
foreach t = [i32, f32, i64, v3i32, v4i32] in {
  defm : Load<t, load, Dwords<t>.Name, "B" # t.Size>;
  defm : Store<t, store, Dwords<t>.Name, "B" # t.Size>;
}

multiclass Narrow<ValueType type, PatFrag read, PatFrag write, string size> {
  defvar signed = PatFrag<(ops node:$p), (sext_inreg (i32 (read node:$p)), type)>;
  defm : Load<i32, read, "U" # size, "U" # type.Size>;
  defm : Load<i32, signed, "S" # size, "I" # type.Size>;
  defm : Store<i32, write, size, "B" # type.Size>;
}
defm : Narrow<i8, zextloadi8, truncstorei8, "BYTE">;
defm : Narrow<i16, zextloadi16, truncstorei16, "SHORT">;

// A load is uniform if its address is, and the front end knows that no lane writes there. One that
// may cross into another page can be replayed, so it must not overwrite its own address.
def crossing_load : PatFrag<(ops node:$p), (load $p), [{
  return 8 * N.access().alignment() < N.bits();
}]>;
multiclass ScalarLoad<ValueType t, SDPatternOperator op, string suffix> {
  defvar name = "S_LOAD_" # Dwords<t>.Name;
  def : Pat<(t (op (global_address $p, imm:$o))), (I<name # "_IMM" # suffix>.Op $p, $o)>;
  def : Pat<(t (op (global_address (add i64:$p, (zext i32:$i)), imm:$o))),
            (I<name # "_SGPR_IMM" # suffix>.Op $p, $i, $o)>;
}
foreach t = [i32, f32, i64, v4i32] in
  defm : ScalarLoad<t, load, "">;
let Predicates = [Feature<"xnack-support">], AddedComplexity = 1 in
foreach t = [i64, v4i32] in
  defm : ScalarLoad<t, crossing_load, "_ec">;
