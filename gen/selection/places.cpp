#include "places.hpp"

#include "write.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SourceMgr.h>

#include <filesystem>

namespace tessel::gen {
namespace {

constexpr llvm::StringLiteral resumption = "#line __TESSEL_RESUME__";
/// How far into a record's text its body is looked for.
constexpr std::size_t farthestBody = 4096;

const llvm::MemoryBuffer &fileOf(llvm::SMLoc place) {
  return *llvm::SrcMgr.getMemoryBuffer(llvm::SrcMgr.FindBufferContainingLoc(place));
}

/// From the working folder if that is shorter, so that two checkouts generate the same text.
std::string pathOf(llvm::SMLoc place) {
  const std::filesystem::path given = fileOf(place).getBufferIdentifier().str();
  const std::filesystem::path relative = given.lexically_proximate(std::filesystem::current_path());
  return relative.native().size() < given.native().size() ? relative : given;
}

std::string spell(llvm::SMLoc place) {
  return pathOf(place) + ":" + std::to_string(llvm::SrcMgr.FindLineNumber(place));
}

} // namespace

std::string placeOf(const Record *record) {
  const llvm::ArrayRef<llvm::SMLoc> places = record->getLoc();
  const std::string first = spell(places.front());
  const std::string last = spell(places.back());
  return first == last ? first : first + " from " + last;
}

std::string located(const Record *record, llvm::StringRef written, llvm::StringRef text) {
  // A body that is pasted together, or inherited from a class, has the record's own line.
  const llvm::SMLoc start = record->getLoc().front();
  const llvm::StringRef rest(start.getPointer(), fileOf(start).getBufferEnd() - start.getPointer());
  const std::size_t offset = rest.take_front(farthestBody + written.size()).find(written);
  const auto place =
      offset == llvm::StringRef::npos ? start : llvm::SMLoc::getFromPointer(rest.data() + offset);
  const auto [line, column] = llvm::SrcMgr.getLineAndColumn(place);
  const std::size_t before = text.find(written);
  const std::string margin(before < column ? column - 1 - before : 0, ' ');
  return llvm::formatv("\n#line {0} {1}\n{2}{3}\n{4}\n", line, inQuotes(pathOf(start)), margin,
                       text, resumption);
}

std::string withOwnLines(llvm::StringRef generated, llvm::StringRef fileName) {
  std::string text;
  unsigned next = 1;
  for (const llvm::StringRef line : llvm::split(generated.rtrim('\n'), '\n')) {
    ++next;
    text += line == resumption ? llvm::formatv("#line {0} {1}", next, inQuotes(fileName)).str()
                               : line.str();
    text += '\n';
  }
  return text;
}

} // namespace tessel::gen
