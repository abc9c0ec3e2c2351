// Constants, selects, vectors, aggregates and memory.

// Its payload is an ID of the module.
def known : Node<1, 0>;
// The given type, an opcode, and that instruction's operands.
def tabled : Node<1, -1>;
// Two vectors, and the lane for each of the result's.
def shuffle_lanes : Node<1, -1>;
def extract_lane : Node<1, 2>;
def insert_lane : Node<1, 3>;
def to_generic : Node<1, 1>;
def from_generic : Node<1, 1>;
def to_address : Node<1, 1>;
def from_address : Node<1, 1>;
def same_address : Node<1, 2>;
def other_address : Node<1, 2>;

def payload : SDNodeXForm<imm, [{ return Imm; }]>;
def alignment : SDNodeXForm<imm, [{ return N.access().alignment(); }]>;
// Aligned, and perhaps Volatile.
def access_mask : SDNodeXForm<imm, [{ return 2 | N.access().isVolatile; }]>;

// An access that says nothing has its type's own alignment, which for a number is its size.
defvar isUsual = [{
  const Access access = N.access();
  return !access.isVolatile && access.type < internedType &&
         access.alignment() == std::bit_ceil(simpleInfo(access.type).bits / 8);
}];
def usual_load : PatFrag<(ops node:$p), (load node:$p), isUsual>;
def usual_store : PatFrag<(ops node:$v, node:$p), (store node:$v, node:$p), isUsual>;

foreach t = allTypes in {
  def : Pat<(t (known:$n)), (Known (payload $n))>;
  def : Pat<(t (tabled vt:$type, imm:$opcode, variable_ops)),
            (Tabled (TypeOf $type), $opcode, variable_ops)>;
  def : Pat<(t (usual_load Any:$p)), (OpLoad $p)>;
  def : Pat<(usual_store t:$v, Any:$p), (OpStore $p, $v)>;
  def : Pat<(t (load:$n Any:$p)), (OpLoad $p, (access_mask $n), (alignment $n))>;
  def : Pat<(store:$n t:$v, Any:$p), (OpStore $p, $v, (access_mask $n), (alignment $n))>;
  def : Pat<(t (extract_value Any:$whole, imm:$i)), (OpCompositeExtract $whole, $i)>;
  def : Pat<(Any (insert_value Any:$whole, t:$member, imm:$i)),
            (OpCompositeInsert $member, $whole, $i)>;
}

def : Pat<(Any 0), (Constant 0)>;
foreach t = iID.RegTypes in
  def : Pat<(t imm:$c), (Constant $c)>;
foreach t = fID.RegTypes in
  def : Pat<(t fpimm:$c), (Constant $c)>;
foreach t = iID.RegTypes # fID.RegTypes # [Any] in
  def : Pat<(select i1:$test, t:$a, t:$b), (OpSelect $test, $a, $b)>;

foreach n = vectorLengths in
  foreach lane = iID.RegTypes # fID.RegTypes in {
    defvar t = Shape<n, lane>.Type;
    defvar booleans = Shape<n, i1>.Type;
    defvar number = !if(lane.isFP, fpimm, imm);
    def : Pat<(t (splat_vector number:$c)), (Constant $c)>;
    def : Pat<(t (splat_vector lane:$a)), (Splat $a)>;
    def : Pat<(t (build_vector variable_ops)), (OpCompositeConstruct variable_ops)>;
    def : Pat<(t (shuffle_lanes variable_ops)), (OpVectorShuffle variable_ops)>;
    def : Pat<(t (vselect booleans:$test, t:$a, t:$b)), (OpSelect $test, $a, $b)>;
    def : Pat<(lane (extractelt t:$v, imm:$i)), (OpCompositeExtract $v, $i)>;
    def : Pat<(t (insertelt t:$v, lane:$a, imm:$i)), (OpCompositeInsert $a, $v, $i)>;
    def : Pat<(lane (extract_lane t:$v, i32:$i)), (OpVectorExtractDynamic $v, $i)>;
    def : Pat<(t (insert_lane t:$v, lane:$a, i32:$i)), (OpVectorInsertDynamic $v, $a, $i)>;
  }

def : Pat<(Any frameindex:$object), (Variable $object)>;
def : Pat<(Any (to_generic Any:$p)), (OpPtrCastToGeneric $p)>;
def : Pat<(Any (from_generic Any:$p)), (OpGenericCastToPtr $p)>;
def : Pat<(i1 (same_address Any:$p, Any:$q)), (OpPtrEqual $p, $q)>;
def : Pat<(i1 (other_address Any:$p, Any:$q)), (OpPtrNotEqual $p, $q)>;
foreach t = [i32, i64] in {
  def : Pat<(t (to_address Any:$p)), (OpConvertPtrToU $p)>;
  def : Pat<(Any (from_address t:$a)), (OpConvertUToPtr $a)>;
}

// The flag says that the address stays within its object.
def inbounds_address : PatFrag<(ops node:$p, node:$type),
                               (element_address node:$p, node:$type, variable_ops),
                               [{ return N.is(NodeFlags::noSignedWrap); }]>;
def : Pat<(element_address Any:$p, vt:$type, variable_ops),
          (OpPtrAccessChain (TypeOf $type), $p, variable_ops)>;
def : Pat<(inbounds_address Any:$p, vt:$type),
          (OpInBoundsPtrAccessChain (TypeOf $type), $p, variable_ops)>;
