// Where a record was written: for reports, and so that the C++ compiler blames the .td file for a
// mistake in a body.
#pragma once

#include <llvm/TableGen/Record.h>

#include <string>

namespace tessel::gen {

/// "file:line". A record from a multiclass adds the line of the outermost `defm`.
std::string placeOf(const llvm::Record *record);

/// C++ from `record`, between `#line` directives. `written` is the part of `text` that the record
/// spells out. What comes before that part has no line break.
std::string located(const llvm::Record *record, llvm::StringRef written, llvm::StringRef text);

/// Completes the directives that lead back to the generated file.
std::string withOwnLines(llvm::StringRef generated, llvm::StringRef fileName);

} // namespace tessel::gen
