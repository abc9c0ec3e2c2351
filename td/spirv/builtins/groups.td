// Work-items, and what a work-group or a sub-group does together.

// Reads the input variable with this BuiltIn number. With an argument it has three dimensions, and
// the others are all `outside`.
class WorkItem<string name, int arity, int number, int outside = 0>
    : Builtin<name, arity, (OpLoad Literal<number>, Size<outside>), Overloaded, Form<"workItem">>;

def : WorkItem<"get_num_groups", 1, 24, 1>;
def : WorkItem<"get_local_size", 1, 25, 1>;
def : WorkItem<"get_group_id", 1, 26>;
def : WorkItem<"get_local_id", 1, 27>;
def : WorkItem<"get_global_id", 1, 28>;
def : WorkItem<"get_local_linear_id", 0, 29>;
def : WorkItem<"get_work_dim", 0, 30>;
def : WorkItem<"get_global_size", 1, 31, 1>;
def : WorkItem<"get_enqueued_local_size", 1, 32, 1>;
def : WorkItem<"get_global_offset", 1, 33>;
def : WorkItem<"get_global_linear_id", 0, 34>;
def : WorkItem<"get_sub_group_size", 0, 36>;
def : WorkItem<"get_max_sub_group_size", 0, 37>;
def : WorkItem<"get_num_sub_groups", 0, 38>;
def : WorkItem<"get_enqueued_num_sub_groups", 0, 39>;
def : WorkItem<"get_sub_group_id", 0, 40>;
def : WorkItem<"get_sub_group_local_id", 0, 41>;

// Whether the first argument is not zero, and the other arguments as one scalar or vector.
def IsTrue : Recipe<"isTrue">;
def LocalId : Recipe<"localId">;

def : Builtin<"barrier", 1, (OpControlBarrier Workgroup, Workgroup, Fence<0x10>)>;

multiclass GroupFunctions<string prefix, Recipe group> {
  def : Builtin<prefix # "barrier", 1, (OpControlBarrier group, group, Fence<0x10>)>;
  def : Builtin<prefix # "barrier", 2, (OpControlBarrier group, scope1, Fence<0x10>)>;
  def : Builtin<prefix # "all", 1, (OpGroupAll group, IsTrue), Overloaded, AsMask>;
  def : Builtin<prefix # "any", 1, (OpGroupAny group, IsTrue), Overloaded, AsMask>;
  foreach arity = 2...4 in
    def : Builtin<prefix # "broadcast", arity, (OpGroupBroadcast group, arg0, LocalId)>;

  defvar ways = ["reduce", "scan_inclusive", "scan_exclusive"];
  foreach way = !range(ways) in {
    defvar name = prefix # ways[way];
    defvar operands = (ops group, Literal<way>, arg0);
    defm : ByKind<name # "_add", 1, [OpGroupIAdd, OpGroupIAdd, OpGroupFAdd], operands>;
    defm : ByKind<name # "_min", 1, [OpGroupSMin, OpGroupUMin, OpGroupFMin], operands>;
    defm : ByKind<name # "_max", 1, [OpGroupSMax, OpGroupUMax, OpGroupFMax], operands>;
  }
}
defm : GroupFunctions<"work_group_", Workgroup>;
defm : GroupFunctions<"sub_group_", Subgroup>;
