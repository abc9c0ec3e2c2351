#include "existing.hpp"

#include "places.hpp"
#include "write.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace tessel::gen {
namespace {

using llvm::Regex;
using llvm::StringRef;

/// What ported_bodies.hpp provides.
constexpr llvm::StringLiteral providedCalls =
    R"(N->(getSExtValue|getZExtValue|getAPIntValue|getValueAPF|hasOneUse)\(\)|)"
    R"(N->getValueType\(0\)|CurDAG->get(Signed)?TargetConstant|SDLoc( [A-Za-z]+)?\(N\)|)"
    R"(MVT::i(1|8|16|32|64))";
/// Comments, strings and members, none of which names anything of the selector's.
constexpr llvm::StringLiteral inertText =
    "//[^\n]*|/\\*([^*]|\\*+[^*/])*\\*+/|\"[^\"\n]*\"|(\\.|->)[A-Za-z_][A-Za-z_0-9]*";
/// What the selector's class and the function round a body have in scope.
constexpr llvm::StringLiteral selectorNames =
    "^(N|Op|Node|CurDAG|Operands|SD[A-Z].*|.*SDNode|ISD|[EM]VT|MF|TM|TLI|TII|OptLevel|this)$";

std::string without(StringRef pattern, std::string text) {
  const Regex regex(pattern);
  while (regex.match(text))
    text = regex.sub(" ", text);
  return text;
}

/// The first identifier in `text` that `pattern` matches, or nothing.
std::string firstName(const std::string &text, StringRef pattern) {
  const Regex regex(pattern);
  const auto isLetter = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  const std::string code = without(inertText, text);
  for (StringRef rest = code; !rest.empty(); rest = rest.drop_while(isLetter)) {
    rest = rest.drop_until(isLetter);
    if (const StringRef word = rest.take_while(isLetter); regex.match(word))
      return word.str();
  }
  return {};
}

Body bodyOf(const Record *record, StringRef written, const std::string &text) {
  return {text, located(record, written, text)};
}

Body obstructed(const Record *record, const llvm::Twine &problem, StringRef replacer) {
  const std::string name = record->isAnonymous() ? placeOf(record) : record->getName().str();
  return {.obstacle = ("`" + name + "` " + problem + "; give it a `" + replacer + "`").str()};
}

void requireReturn(const Record *record, StringRef body) {
  if (!body.empty() && !body.contains("return"))
    llvm::PrintFatalError(record, "the C++ body has no `return`");
}

} // namespace

Existing::Existing(const llvm::RecordKeeper &records)
    : end_(records.getDef("EndOfExistingFiles")->getID()) {
  for (const StringRef kind : {"ReplaceNode", "ReplaceTest", "ReplaceTransform", "ReplaceComplex",
                               "ReplacePredicate", "ReplaceAction"}) {
    for (const Record *replacement : definitionsOf(records, kind)) {
      const Record *old = replacement->getValueAsDef("Old");
      if (!replacements_.try_emplace(old, replacement).second)
        llvm::PrintFatalError(replacement, "`" + old->getName() + "` has a replacement already");
    }
  }
  for (const Record *row : definitionsOf(records, "LeaveOut")) {
    for (const llvm::Init *name : row->getValueAsDag("Names")->getArgs()) {
      if (!llvm::isa<llvm::DefInit>(name))
        llvm::PrintFatalError(row, "`" + name->getAsString() + "` is not a record");
      leftOut_.insert(llvm::cast<llvm::DefInit>(name)->getDef());
    }
  }
  for (const Record *named : definitionsOf(records, "SubtargetClass"))
    if (std::exchange(subtargetClass, named))
      llvm::PrintFatalError(named, "the target has more than one `SubtargetClass`");
  for (const Record *feature : definitionsOf(records, "SubtargetFeature")) {
    const StringRef field = feature->getValueAsString("FieldName");
    if (feature->getValueAsString("Value") == "true")
      features_[field.take_front().lower() + field.substr(1).str()] =
          feature->getValueAsString("Name");
  }
}

const Record *Existing::reading(const Record *head) const {
  const Record *replacement = replacements_.lookup(head);
  const auto *other =
      replacement ? llvm::dyn_cast<llvm::DefInit>(replacement->getValueInit("New")) : nullptr;
  return other ? other->getDef() : head;
}

std::optional<Body> Existing::replaced(const Record *record, StringRef kind) const {
  const Record *replacement = replacements_.lookup(record);
  if (!replacement || !replacement->isSubClassOf(kind))
    return std::nullopt;
  const StringRef text = replacement->getValueAsString("New").trim();
  if (kind == "ReplaceTest" || kind == "ReplaceTransform")
    requireReturn(replacement, text);
  return bodyOf(replacement, text, text.str());
}

Body Existing::statements(const Record *record, StringRef written, StringRef result,
                          StringRef replacer) const {
  if (const std::optional<Body> body = replaced(record, replacer))
    return *body;
  if (written.empty())
    return {};
  if (!contains(record)) {
    requireReturn(record, written);
    return bodyOf(record, written, written.str());
  }

  const std::string rest = without(providedCalls, written.str());
  std::string name = firstName(rest, selectorNames);
  name = name.empty() ? firstName(rest, "^Subtarget$") : name;
  if (!name.empty())
    return obstructed(record, "is C++ for SelectionDAG (it uses `" + name + "`)", replacer);

  const auto has = [&](StringRef field) {
    return record->getValue(field) && record->getValueAsBit(field);
  };
  std::string constant;
  if (has("IsAPInt") || has("IsAPFloat"))
    constant = llvm::formatv("[[maybe_unused]] const auto Imm = N.{0}(); ",
                             has("IsAPInt") ? "getAPIntValue" : "getValueAPF");
  return bodyOf(record, written,
                llvm::formatv("return [&]([[maybe_unused]] ported::SDNode N) -> {0} {{ "
                              "using namespace ported; {1}{2}\n}({{N});",
                              result, constant, written));
}

Body Existing::testOf(const Record *fragment) const {
  const StringRef general = fragment->getValueAsString("PredicateCode").trim();
  const StringRef onConstant = fragment->getValueAsString("ImmediateCode").trim();
  if (!general.empty() && !onConstant.empty())
    llvm::PrintFatalError(fragment, "a fragment cannot have both PredicateCode and ImmediateCode");
  return statements(fragment, general.empty() ? onConstant : general, "bool", "ReplaceTest");
}

Body Existing::transformOf(const Record *transform) const {
  return statements(transform, transform->getValueAsString("XFormFunction").trim(), "Piece",
                    "ReplaceTransform");
}

Body Existing::functionOf(const Record *complex) const {
  if (const std::optional<Body> body = replaced(complex, "ReplaceComplex"))
    return *body;
  const StringRef name = complex->getValueAsString("SelectFunc");
  if (contains(complex))
    return obstructed(complex, "is C++ for SelectionDAG (" + name + ")", "ReplaceComplex");
  return bodyOf(complex, name, name.str());
}

Body Existing::conditionOf(const Record *predicate) const {
  if (const std::optional<Body> body = replaced(predicate, "ReplacePredicate"))
    return *body;
  const StringRef written = predicate->getValueAsString("CondString").trim();
  if (written.empty())
    return {};
  if (!contains(predicate))
    return bodyOf(predicate, written, written.str());
  if (const std::string name = firstName(written.str(), selectorNames); !name.empty())
    return obstructed(predicate, "is C++ for SelectionDAG (it uses `" + name + "`)",
                      "ReplacePredicate");

  if (subtargetClass) {
    const StringRef follow = written.contains("Subtarget.") ? "*" : "";
    return bodyOf(predicate, written,
                  llvm::formatv("[]([[maybe_unused]] const auto &Subtarget) {{ using namespace "
                                "llvm; return {0}; }({1}static_cast<const {2} *>(static_cast<const "
                                "llvm::TargetSubtargetInfo *>(Subtarget.handle)))",
                                written, follow, subtargetClass->getValueAsString("Name")));
  }

  // Without the class, only the getters that stand for a feature are known.
  const Regex getter(R"(Subtarget(->|\.)([A-Za-z_0-9]+)\(\))");
  std::string text;
  std::string others;
  StringRef rest = written;
  for (llvm::SmallVector<StringRef> call; getter.match(rest, &call) && features_.contains(call[2]);
       rest = rest.substr(call[0].end() - rest.begin())) {
    const StringRef before = rest.take_front(call[0].begin() - rest.begin());
    text += before.str() + "Subtarget.has(" + inQuotes(features_.lookup(call[2])) + ")";
    others += before;
  }
  if (!Regex("^([!&|() \t\r\n01]|true|false)*$").match(others + rest.str()))
    return obstructed(predicate, "asks for more than features, and there is no `SubtargetClass`",
                      "ReplacePredicate");
  return bodyOf(predicate, written, text + rest.str());
}

} // namespace tessel::gen
