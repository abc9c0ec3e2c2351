// Comparisons, which give lanes of all ones or all zeros, and selects by such lanes. The core
// makes every other condition out of these.

class Test<CondCode cond, string name, string swapped = ""> {
  CondCode Code = cond;
  string Name = name;
  // The instruction for a zero on the left. Without one, there is no form for zero at all.
  string Swapped = swapped;
}

multiclass Compares<Vector v, string name, list<Test> tests> {
  defvar zero = Zeros<v>;
  foreach t = tests in {
    def : Pat<(v.Mask (setcc v.T:$a, v.T:$b, t.Code)), (I<t.Name # name>.Op $a, $b)>;
    if !not(!empty(t.Swapped)) then {
      def : Pat<(v.Mask (setcc v.T:$a, zero, t.Code)), (I<t.Name # v.Name # "rz">.Op $a)>;
      def : Pat<(v.Mask (setcc zero, v.T:$a, t.Code)), (I<t.Swapped # v.Name # "rz">.Op $a)>;
    }
  }
}

foreach v = IntegerVectors in {
  defm : Compares<v, v.Name,
                  [Test<SETEQ, "CMEQ", "CMEQ">, Test<SETGT, "CMGT", "CMLT">,
                   Test<SETGE, "CMGE", "CMLE">, Test<SETUGT, "CMHI">, Test<SETUGE, "CMHS">]>;
  def : Pat<(xor (v.T (setcc (and v.T:$a, v.T:$b), Zeros<v>, SETEQ)), Ones<v>),
            (I<"CMTST" # v.Name>.Op $a, $b)>;
  def : Pat<(xor (v.T (setcc v.T:$a, Zeros<v>, SETEQ)), Ones<v>), (I<"CMTST" # v.Name>.Op $a, $a)>;
}

foreach v = FloatVectors in let Predicates = v.Needs in
  defm : Compares<v, v.FloatName,
                  [Test<SETOEQ, "FCMEQ", "FCMEQ">, Test<SETOGT, "FCMGT", "FCMLT">,
                   Test<SETOGE, "FCMGE", "FCMLE">]>;

foreach v = AllVectors in {
  defvar choose = I<"BSP" # v.Bytes>.Op;
  def : Pat<(vselect v.Mask:$m, v.T:$t, v.T:$f), (choose $m, $t, $f)>;
  def : Pat<(vselect (xor v.Mask:$m, Ones<Vector<v.Mask, !if(!eq(v.Bits, 64), i64, i32)>>),
                     v.T:$t, v.T:$f),
            (choose $m, $f, $t)>;
}
foreach v = !listconcat(IntegerVectors, FloatVectors) in {
  def : Pat<(vselect v.Mask:$m, v.T:$t, Zeros<v>), (I<"AND" # v.Bytes>.Op $m, $t)>;
  def : Pat<(vselect v.Mask:$m, Zeros<v>, v.T:$f), (I<"BIC" # v.Bytes>.Op $f, $m)>;
}
