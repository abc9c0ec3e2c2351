// What each -gen action writes, for -gen-target to write them all.
#pragma once

#include <llvm/TableGen/Main.h>

namespace tessel::gen {

void writeRegisterHeader(const llvm::RecordKeeper &records, llvm::raw_ostream &out);
void writeInstructionHeader(const llvm::RecordKeeper &records, llvm::raw_ostream &out);
void writeFrameHeader(const llvm::RecordKeeper &records, llvm::raw_ostream &out);
/// `stem` is the main file's name without its extension.
llvm::TableGenOutputFiles generateSelector(llvm::StringRef stem, const llvm::RecordKeeper &records);

} // namespace tessel::gen
