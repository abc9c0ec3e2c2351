// What was written for LLVM's own selectors: all that comes before Tessel's first include. This
// decides which of its C++ can run in Tessel, and applies the side file's replacements.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/TableGen/Record.h>

#include <string>

namespace tessel::gen {

/// The C++ of a fragment, a transform, a complex pattern or a predicate.
struct Body {
  /// Empty if the record has none.
  std::string text;
  /// The same between `#line` directives.
  std::string located;
  /// Why it cannot run, if it cannot.
  std::string obstacle;
};

class Existing {
public:
  explicit Existing(const llvm::RecordKeeper &records);

  bool contains(const llvm::Record *record) const { return record->getID() < end_; }
  bool isLeftOut(const llvm::Record *record) const { return leftOut_.contains(record); }
  /// What is read for a node, a fragment or a convention's action.
  const llvm::Record *reading(const llvm::Record *head) const;

  Body testOf(const llvm::Record *fragment) const;
  Body transformOf(const llvm::Record *transform) const;
  /// Its text is the function's name.
  Body functionOf(const llvm::Record *complex) const;
  /// Its text is an expression.
  Body conditionOf(const llvm::Record *predicate) const;

  /// Null unless the side file names one.
  const llvm::Record *subtargetClass = nullptr;

private:
  /// The side file's text for `record`, which is in a record of the class `kind`.
  std::optional<Body> replaced(const llvm::Record *record, llvm::StringRef kind) const;
  Body statements(const llvm::Record *record, llvm::StringRef written, llvm::StringRef result,
                  llvm::StringRef replacer) const;

  unsigned end_;
  llvm::DenseMap<const llvm::Record *, const llvm::Record *> replacements_;
  llvm::DenseSet<const llvm::Record *> leftOut_;
  /// By the name of the getter that LLVM generates for each.
  llvm::StringMap<std::string> features_;
};

} // namespace tessel::gen
