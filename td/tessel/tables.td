// Tables of a target's own making, which `-gen-tables` writes as constexpr arrays.
#ifndef TESSEL_TABLES_TD
#define TESSEL_TABLES_TD

// An array, named as this record is, of all the records of `rowClass`. `header` declares `rowType`.
class Table<string rowClass, string rowType, string header> {
  string RowClass = rowClass;
  string RowType = rowType;
  string Header = header;
  // A string field, or else the rows' own names. Equal rows keep the order of the source.
  string SortedBy = "";
}

// Written as these fields, in braces. So are a list, and a dag as its operator and its operands.
class Row<list<string> fields> {
  list<string> Fields = fields;
}

// Written as this C++. An instruction is written as its opcode.
class Spelt<string spelling> {
  string Spelling = spelling;
}

#endif
