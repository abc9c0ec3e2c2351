// The instructions that take two to four registers in a row: structured loads and stores, and
// table look-ups.

// Whatever a load gives lies in the first of four Q registers.
def : RegisterType<[Any], QQQQ> { let Predicates = [HasNEON]; }

foreach v = AllVectors in
  foreach i = !range(4) in {
    defvar part = !if(v.IsFull, [qsub0, qsub1, qsub2, qsub3], [dsub, dsub1, dsub2, dsub3])[i];
    def : Pat<(v.T (tuple_member Any:$t, i)), (EXTRACT_SUBREG $t, part)>;
  }

class Row<int count, string word, SubRegIndex doubles, SubRegIndex quads> {
  int Count = count;
  string Word = word;
  // Where it lies in four Q registers.
  SubRegIndex Doubles = doubles;
  SubRegIndex Quads = quads;
}
defvar Rows = [Row<2, "Two", dsub_dsub1, qsub0_qsub1>,
               Row<3, "Three", dsub_dsub1_dsub2, qsub0_qsub1_qsub2>,
               Row<4, "Four", dsub_dsub1_dsub2_dsub3, qsub0>];

// `Values` are the operands `$v0` and so on of `op`, and `Joined` puts them in a row, in Q
// registers if `asFull`.
class InRow<int count, Vector v, SDPatternOperator op, bit asFull = v.IsFull> {
  list<string> Names = !foreach(i, !range(count), "v" # i);
  dag Values = !dag(op, !listsplat(v.T, count), Names);
  OutPatFrag Placed = !if(asFull, v.ToFull, OutPatFrag<(ops node:$v), (f64 $v)>);
  dag Joined = !foldl((IMPLICIT_DEF), !range(count), row, i,
      (INSERT_SUBREG row, !dag(Placed, [v.T], [Names[i]]),
                     !cast<SubRegIndex>(!if(asFull, "qsub", "dsub") # i)));
}

class InTuple<Row row, bit isFull> : OutPatFrag<(ops node:$r),
    !if(!and(isFull, !eq(row.Count, 4)), (Any $r),
        (Any (INSERT_SUBREG (IMPLICIT_DEF), $r, !if(isFull, row.Quads, row.Doubles))))>;

foreach row = Rows in {
  defvar n = row.Count;
  defvar prefix = "llvm.aarch64.neon.ld";
  foreach v = AllVectors in {
    // With one lane there is nothing to interleave.
    defvar interleaved = !if(!eq(v.T.nElem, 1), 1, n) # row.Word # v.Arrangement;
    defvar consecutive = "1" # row.Word # v.Arrangement;
    defvar oneLane = n # "i" # v.Bits;

    foreach form = [[n # "", interleaved], ["1x" # n, consecutive],
                    [n # "r", n # "R" # v.Arrangement]] in
      def : Pat<(Any (TupleIntrinsic<prefix # form[0]> v.T, i64:$p)),
                (InTuple<row, v.IsFull> (I<"LD" # form[1]>.Op $p))>;
    foreach form = [[n # "", interleaved], ["1x" # n, consecutive]] in {
      defvar op = Neon<"st" # form[0]>.Op;
      defvar stored = InRow<n, v, op>;
      def : Pat<!con(stored.Values, (op i64:$p)), (I<"ST" # form[1]>.Op stored.Joined, $p)>;
    }

    defvar read = TupleIntrinsic<prefix # n # "lane">;
    defvar kept = InRow<n, v, read, true>;
    def : Pat<(Any !con((read v.T), kept.Values, (read (i64 imm:$i), i64:$p))),
              (InTuple<row, true> (I<"LD" # oneLane>.Op kept.Joined, $i, $p))>;
    defvar write = Neon<"st" # n # "lane">.Op;
    defvar written = InRow<n, v, write, true>;
    def : Pat<!con(written.Values, (write (i64 imm:$i), i64:$p)),
              (I<"ST" # oneLane>.Op written.Joined, $i, $p)>;
  }
}

defvar Table = ByteVectors[1];
foreach v = ByteVectors in {
  foreach op = [tbl1, int_aarch64_neon_tbl1] in
    def : Pat<(v.T (op v16i8:$t, v.T:$i)), (I<"TBL" # v.Name # "One">.Op $t, $i)>;
  def : Pat<(v.T (int_aarch64_neon_tbx1 v.T:$a, v16i8:$t, v.T:$i)),
            (I<"TBX" # v.Name # "One">.Op $a, $t, $i)>;
  foreach row = Rows in {
    defvar tbl = Neon<"tbl" # row.Count>.Op;
    defvar tbx = Neon<"tbx" # row.Count>.Op;
    defvar table = InRow<row.Count, Table, tbl>;
    def : Pat<(v.T !con(table.Values, (tbl v.T:$i))),
              (I<"TBL" # v.Name # row.Word>.Op table.Joined, $i)>;
    def : Pat<(v.T !con((tbx v.T:$a), !setdagop(table.Values, tbx), (tbx v.T:$i))),
              (I<"TBX" # v.Name # row.Word>.Op $a, table.Joined, $i)>;
  }
}
def : Pat<(v16i8 (tbl2 v16i8:$v0, v16i8:$v1, v16i8:$i)),
          (TBLv16i8Two InRow<2, Table, tbl2>.Joined, $i)>;
