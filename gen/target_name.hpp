// The names that generated C++ takes from a description.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace llvm {
class Record;
class RecordKeeper;
} // namespace llvm

namespace tessel::gen {

/// The description's one `Target` record.
const llvm::Record &targetRecord(const llvm::RecordKeeper &records);

/// Such as "tessel::aarch64".
std::string targetNamespace(const llvm::RecordKeeper &records);

/// `name` as a C++ identifier. A keyword gains an underscore, and a character that C++ does not
/// allow becomes its code in hexadecimal.
std::string identifier(llvm::StringRef name);

} // namespace tessel::gen
