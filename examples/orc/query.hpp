// A query over columns of integers, and the IR for it:
//
//   SELECT SUM(left * right) FROM table WHERE column < constant AND ...
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <array>
#include <cstdint>
#include <random>
#include <vector>

namespace queries {

inline constexpr unsigned columnCount = 4;
using Table = std::array<std::vector<std::int64_t>, columnCount>;
/// The table must have at least one row.
using Compiled = std::int64_t(const std::int64_t *const *columns, std::size_t rows);

struct Filter {
  unsigned column;
  llvm::CmpInst::Predicate test;
  std::int64_t constant;
};

struct Query {
  std::vector<Filter> filters;
  unsigned left;
  unsigned right;
};

/// Adds a function of type `Compiled`.
inline llvm::Function *generate(const Query &query, const llvm::Twine &name, llvm::Module &module) {
  llvm::IRBuilder<> ir(module.getContext());
  llvm::Type *number = ir.getInt64Ty();
  auto *type = llvm::FunctionType::get(number, {ir.getPtrTy(), number}, false);
  auto *function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
  const auto addBlock = [&] { return llvm::BasicBlock::Create(ir.getContext(), "", function); };

  llvm::BasicBlock *entry = addBlock();
  ir.SetInsertPoint(entry);
  std::array<llvm::Value *, columnCount> columns{};
  for (unsigned i = 0; i < columnCount; ++i)
    columns[i] =
        ir.CreateLoad(ir.getPtrTy(), ir.CreateConstGEP1_64(ir.getPtrTy(), function->getArg(0), i));

  llvm::BasicBlock *loop = addBlock();
  ir.CreateBr(loop);
  ir.SetInsertPoint(loop);
  llvm::PHINode *row = ir.CreatePHI(number, 2);
  llvm::PHINode *sum = ir.CreatePHI(number, 2);
  const auto field = [&](unsigned column) {
    return ir.CreateLoad(number, ir.CreateGEP(number, columns[column], row));
  };

  auto *next = llvm::BasicBlock::Create(ir.getContext());
  auto *nextSum = llvm::PHINode::Create(number, query.filters.size() + 1, "", next);
  for (const auto &[column, test, constant] : query.filters) {
    llvm::BasicBlock *passed = addBlock();
    nextSum->addIncoming(sum, ir.GetInsertBlock());
    ir.CreateCondBr(ir.CreateICmp(test, field(column), ir.getInt64(constant)), passed, next);
    ir.SetInsertPoint(passed);
  }
  llvm::Value *left = field(query.left);
  nextSum->addIncoming(ir.CreateAdd(sum, ir.CreateMul(left, field(query.right))),
                       ir.GetInsertBlock());
  ir.CreateBr(next);

  next->insertInto(function);
  ir.SetInsertPoint(next);
  llvm::Value *nextRow = ir.CreateAdd(row, ir.getInt64(1));
  llvm::BasicBlock *done = addBlock();
  ir.CreateCondBr(ir.CreateICmpULT(nextRow, function->getArg(1)), loop, done);
  row->addIncoming(ir.getInt64(0), entry);
  row->addIncoming(nextRow, next);
  sum->addIncoming(ir.getInt64(0), entry);
  sum->addIncoming(nextSum, next);

  ir.SetInsertPoint(done);
  ir.CreateRet(nextSum);
  return function;
}

inline std::int64_t run(Compiled *compiled, const Table &table) {
  std::array<const std::int64_t *, columnCount> columns{};
  for (unsigned i = 0; i < columnCount; ++i)
    columns[i] = table[i].data();
  return compiled(columns.data(), table[0].size());
}

/// The same answer without compiling.
inline std::int64_t interpret(const Query &query, const Table &table) {
  std::int64_t sum = 0;
  for (std::size_t row = 0; row < table[0].size(); ++row) {
    const auto passes = [&](const Filter &filter) {
      return llvm::ICmpInst::compare(llvm::APInt(64, table[filter.column][row]),
                                     llvm::APInt(64, filter.constant), filter.test);
    };
    if (llvm::all_of(query.filters, passes))
      sum += table[query.left][row] * table[query.right][row];
  }
  return sum;
}

/// Its numbers are from 0 to 999.
inline Table randomTable(std::mt19937 &random, std::size_t rows) {
  Table table;
  for (std::vector<std::int64_t> &column : table)
    while (column.size() < rows)
      column.push_back(static_cast<std::int64_t>(random() % 1000));
  return table;
}

/// Each filter passes most rows of a random table.
inline Query randomQuery(std::mt19937 &random, unsigned filters) {
  const auto column = [&] { return static_cast<unsigned>(random() % columnCount); };
  Query query{{}, column(), column()};
  while (query.filters.size() < filters) {
    const auto margin = static_cast<std::int64_t>(random() % 200);
    query.filters.push_back(margin % 2 == 0
                                ? Filter{column(), llvm::CmpInst::ICMP_SGE, margin}
                                : Filter{column(), llvm::CmpInst::ICMP_SLT, 1000 - margin});
  }
  return query;
}

} // namespace queries
