// Writes a target of the installed LLVM as the records of tessel/stock.td.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

namespace tessel::gen {

void importTarget(llvm::StringRef triple, llvm::raw_ostream &out);

} // namespace tessel::gen
