// What the register and instruction headers are both written with: constants, tables of rows, and
// pools in which equal sequences are stored once.
#pragma once

#include "interner.hpp"
#include "tessel/registers/rows.hpp"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <vector>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace tessel::gen {

// Each appends a C++ initialiser for a value to `out`.
void spell(std::string &out, std::int64_t value);
void spell(std::string &out, std::uint64_t value);
void spell(std::string &out, rows::Slice slice);
void spell(std::string &out, rows::Bits bits);
inline void spell(std::string &out, const std::string &spelt) { out += spelt; }
void spell(std::string &out, std::integral auto value) { spell(out, std::int64_t{value}); }
void spell(std::string &out, Id auto id) { spell(out, index(id)); }

/// The braced initialiser of a row with these fields.
std::string row(const auto &...fields) {
  std::string result = "{";
  ((spell(result, fields), result += ','), ...);
  result.back() = '}';
  return result;
}

/// Starts with zeros, which empty slices and lookups out of range lead to.
template <class Element>
class Pool {
public:
  explicit Pool(std::size_t numZeros = 1) : elements_(numZeros) {}

  rows::Slice add(llvm::ArrayRef<Element> values) {
    if (values.empty())
      return {};
    const auto [number, isNew] = known_.intern(values);
    if (isNew) {
      offsets_.push_back(elements_.size());
      llvm::append_range(elements_, values);
    }
    return {offsets_[number], static_cast<std::uint32_t>(values.size())};
  }

  /// For slices that are read with `entryOf`.
  rows::Slice addWithoutTrailingZeros(llvm::ArrayRef<Element> values) {
    while (!values.empty() && values.back() == 0)
      values = values.drop_back();
    return add(values);
  }

  /// Stores IDs as an `IdList` reads them.
  rows::Slice addIds(const auto &ids, std::uint16_t base = 0) {
    scratch_.clear();
    for (const auto id : ids)
      scratch_.push_back(index(id) - base);
    return add(scratch_);
  }

  llvm::ArrayRef<Element> elements() const { return elements_; }

private:
  Interner known_;
  std::vector<std::uint32_t> offsets_;
  std::vector<Element> elements_;
  std::vector<Element> scratch_;
};

/// The same for rows that are spelt already. Its first row is the empty one.
class RowPool {
public:
  rows::Slice add(llvm::ArrayRef<std::string> run);
  llvm::ArrayRef<std::string> rows() const { return rows_; }

private:
  llvm::StringMap<std::uint32_t> offsets_;
  std::vector<std::string> rows_{"{}"};
};

/// Writes a header: first the constants, then the members of one struct.
class TableWriter {
public:
  TableWriter(const llvm::RecordKeeper &records, llvm::StringRef include, llvm::raw_ostream &out);

  /// One constant for each name that is not empty, numbered by position.
  void constants(llvm::StringRef space, llvm::StringRef type,
                 llvm::ArrayRef<llvm::StringRef> names);

  void beginStruct(llvm::StringRef name);
  void value(llvm::StringRef type, llvm::StringRef name, const llvm::Twine &initialiser);
  /// Copies a field of a `StockTarget` to the member `fingerprint`. Other targets have none.
  void fingerprint(const llvm::RecordKeeper &records, llvm::StringRef field);
  /// `declarator` is such as "rows::Class classes[]".
  void table(const llvm::Twine &declarator, llvm::ArrayRef<std::string> rows);
  void numbers(llvm::StringRef name, llvm::ArrayRef<char16_t> values);
  void numbers(llvm::StringRef name, llvm::ArrayRef<char32_t> values);
  /// Adds to the struct's member `text`, which `finish` writes.
  rows::Slice text(llvm::StringRef string);
  void finish();

private:
  llvm::raw_ostream &out_;
  std::string namespace_;
  std::string text_;
};

} // namespace tessel::gen
