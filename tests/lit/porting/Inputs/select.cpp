// Selects a few functions for Otter, and prints what the author's tools say of them.
#include "otter.hpp"
#include "otter_subtarget.hpp"
#include "tessel/legalize/legalize.hpp"
#include "tessel/select/selector.hpp"
#include "tessel/tools/coverage.hpp"
#include "tessel/tools/explain.hpp"

#include <cstdio>

using namespace tessel;
using otter::Tables;

int main() {
  const llvm::OtterSubtarget native;
  const Legality legality(Tables::tables, {.optimize = true, .handle = &native});
  Builder b(hooksOf<Tables>());
  Selector<Tables> selector;
  tools::Trace trace(ruleBookOf<Tables>);
  tools::Coverage coverage(trace.rules);
  selector.watch(trace);

  const auto compile = [&](std::string_view name, CallingConv convention, auto body) {
    const Parameter word{Type::i32};
    std::array<Value, 2> arguments;
    b.begin(legality);
    b.enter(b.addBlock());
    b.receiveArguments({convention, word, {{word, word}}}, arguments);
    b.ret(body(arguments[0], arguments[1]));
    b.finish();

    trace.clear();
    selector.run(b.graph, legality);
    const tools::Selected function{name, b.graph, b.types, selector.code(), tools::namesOf<Tables>()};
    std::puts(tools::explain(trace, function).c_str());
    coverage.add(trace);
  };

  compile("arithmetic", CallingConv::c, [&](Value x, Value y) {
    const Value sum = b.binary(Op::add, b.binary(Op::bitOr, x, 0x400), b.constant(x.type, 0x50000));
    const Value product = b.binary(Op::mul, b.node(Op::shl, x.type, {}, sum, b.constant(x.type, 3)), y);
    return b.unary(Op::ctlz, b.node(Op::bitOr, x.type, NodeFlags::disjoint, product, y));
  });
  compile("control", CallingConv{8}, [&](Value x, Value y) {
    const BlockId next = b.addBlock();
    const BlockId last = b.addBlock();
    const Value loaded = b.load(x.type, b.binary(Op::add, y, 8), Access::aligned(4));
    b.branch(b.compare(Cond::lt, x, loaded), {last}, {next});
    b.enter(next);
    b.call({}, b.externalAddress("report"), {});
    b.jump(last);
    b.enter(last);
    return b.stackSlot(4, 4);
  });
  compile("routine", CallingConv::c, [&](Value x, Value y) { return b.binary(Op::udiv, x, y); });
  compile("unmatched", CallingConv::c, [&](Value x, Value y) {
    return b.node(Op::cttz, x.type, {}, y);
  });
  compile("nearly", CallingConv::c, [&](Value x, Value y) { return b.node(Op::shl, x.type, {}, x, y); });
  compile("rootless", CallingConv::c, [&](Value x, Value y) { return b.node(Op::bitXor, x.type, {}, x, y); });

  std::fputs(coverage.report(*coverage.report("7\tanother target\r\n\n"))->c_str(), stdout);
  return coverage.report("no report") ? 1 : 0;
}
