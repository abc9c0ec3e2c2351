#include "target_name.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>

namespace tessel::gen {
namespace {

constexpr llvm::StringLiteral keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq EOF NULL ";

} // namespace

const llvm::Record &targetRecord(const llvm::RecordKeeper &records) {
  const auto targets = records.getAllDerivedDefinitionsIfDefined("Target");
  if (targets.empty())
    llvm::PrintFatalError("'" + records.getInputFilename() + "' defines no Target record");
  if (targets.size() > 1)
    llvm::PrintFatalError(targets[1], "'" + targets[1]->getName() +
                                          "' is a second Target, after '" + targets[0]->getName() +
                                          "'");
  return *targets.front();
}

std::string targetNamespace(const llvm::RecordKeeper &records) {
  return "tessel::" + identifier(targetRecord(records).getName().lower());
}

std::string identifier(llvm::StringRef name) {
  std::string result = name.empty() || llvm::isDigit(name.front()) ? "_" : "";
  for (const char letter : name) {
    if (llvm::isAlnum(letter) || letter == '_')
      result += letter;
    else
      result += "_x" + llvm::toHex(llvm::StringRef(&letter, 1));
  }
  if (keywords.contains(" " + result + " "))
    result += '_';
  return result;
}

} // namespace tessel::gen
