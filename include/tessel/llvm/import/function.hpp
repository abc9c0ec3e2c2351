// Builds a function's graph in one pass over its IR.
#pragma once

#include "tessel/graph/divergence.hpp"
#include "tessel/graph/probabilities.hpp"
#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/import/atomics.hpp"
#include "tessel/llvm/import/calls.hpp"
#include "tessel/llvm/import/control_flow.hpp"
#include "tessel/llvm/import/debug_values.hpp"
#include "tessel/llvm/import/exceptions.hpp"
#include "tessel/llvm/import/inline_asm.hpp"
#include "tessel/llvm/import/intrinsics.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/Module.h>

namespace tessel {

class FunctionImporter {
public:
  FunctionImporter(const Hooks &hooks, const RegisterLookups &registers)
      : b_(hooks), assembly_(b_, values_, registers) {}

  /// Call this first, if at all.
  template <std::derived_from<TargetImporter> Target>
  void shareWith() {
    values_.target = std::make_unique<Target>(b_, values_, control_);
    calls_.attributes.target = values_.target.get();
  }

  /// An importer serves one module.
  void beginModule(const llvm::Module &module) {
    values_.types.beginModule(module.getDataLayout(), values_.target != nullptr);
    debug_.beginModule(module);
    callsThroughTable_ = module.getRtLibUseGOT();
  }

  const Attributes &attributesOf(const llvm::Function &function) {
    return calls_.attributes(function.getAttributes());
  }

  std::optional<Refusal> run(const llvm::MachineFunction &machine, const Legality &legality) {
    const llvm::Function &function = machine.getFunction();
    options_ = &machine.getTarget().Options;
    b_.begin(legality);
    values_.begin(machine.getTarget(), function);
    control_.begin(function);
    assembly_.begin(machine);
    atomics_.begin(machine.getSubtarget());
    exceptions_.begin(machine);
    guard_.begin(machine);
    debug_.begin(function);
    intrinsics_.begin(machine);
    origins_.assign(1, nullptr);

    b_.enter(control_.idOf(&function.front()));
    calls_.receiveArguments(machine);
    for (auto block = function.begin(); block != function.end() && !b_.refusal(); ++block)
      importBlock(*block);
    if (b_.refusal())
      return Refusal{*b_.refusal(), origins_.back()};
    b_.graph.origin = Origin::none;
    guard_.finish();
    b_.finish();

    control_.connectPhis();
    if (values_.target && !b_.refusal())
      values_.target->finish();
    if (isForLanes() && !b_.refusal())
      divergence_.run(b_.graph, *b_.target().lanes);
    applyCodeModel(machine.getTarget());
    if (legality.optimizes())
      probabilities_.run(b_.graph);
    return b_.refusal() ? std::optional(Refusal{*b_.refusal()}) : std::nullopt;
  }

  const Graph &graph() const { return b_.graph; }
  const TypeTable &types() const { return b_.types; }
  /// Null for a node that no instruction made.
  const llvm::Instruction *originOf(NodeId node) const { return origins_[graph()[node].origin]; }
  const AsmStatement &assemblyOf(NodeId node) const {
    return assembly_.statements.find(graph()[node].payload)->second;
  }
  bool isForLanes() const { return b_.target().lanes != nullptr; }
  const auto &assembly() const { return assembly_.statements; }
  bool returnsTwice() const { return calls_.returnsTwice; }
  const FrameNeeds &frameNeeds() const { return intrinsics_.needs; }
  const ExceptionImporter &exceptions() const { return exceptions_; }
  const DebugImporter &debug() const { return debug_; }
  /// Known only above -O0.
  bool isReached(BlockId block) const { return probabilities_.isReached(block); }
  BlockId idOf(const llvm::BasicBlock *block) const { return control_.idOf(block); }

private:
  /// The builder takes every symbol that the program defines to be within direct reach.
  void applyCodeModel(const llvm::TargetMachine &machine) {
    const llvm::CodeModel::Model model = machine.getCodeModel();
    if (model == llvm::CodeModel::Small && !callsThroughTable_) [[likely]]
      return;
    for (Symbol &symbol : b_.graph.symbols) {
      if (symbol.kind == Op::externalsym && callsThroughTable_)
        symbol.reach = Reach::throughTable;
      else if (symbol.reach == Reach::direct && model == llvm::CodeModel::Tiny)
        symbol.reach = Reach::nearby;
      else if (symbol.reach == Reach::direct && model == llvm::CodeModel::Large)
        symbol.reach = Reach::absolute;
    }
  }

  void importBlock(const llvm::BasicBlock &block) {
    if (const BlockId id = control_.idOf(&block); id != b_.currentBlock())
      b_.enter(id);
    hasLeftFunction_ = false;
    for (const llvm::Instruction &instruction : block) {
      b_.graph.origin = origins_.push(&instruction);
      debug_.before(instruction);
      if (instruction.hasMetadataOtherThanDebugLoc() && hasPcSections(instruction)) [[unlikely]]
        b_.refuse("PC sections are not supported");
      if (!values_.target || !values_.target->import(instruction))
        if (const Value value = import(instruction))
          values_.define(instruction, value);
      if (b_.refusal() || hasLeftFunction_) [[unlikely]]
        return;
    }
  }

  /// Most plain accesses have alias data, and looking past it would cost a tenth of selection. The
  /// pass that marks them marks their function too.
  static bool hasPcSections(const llvm::Instruction &instruction) {
    const auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    const bool isPlainAccess = (load && load->isSimple()) || (store && store->isSimple());
    return !isPlainAccess && instruction.hasMetadata(llvm::LLVMContext::MD_pcsections);
  }

  /// No value if there is none, or if it has been defined already.
  [[gnu::always_inline]] Value import(const llvm::Instruction &instruction) {
    using llvm::cast;
    using I = llvm::Instruction;
    switch (instruction.getOpcode()) {
    case I::Load: return load(cast<llvm::LoadInst>(instruction));
    case I::Store: store(cast<llvm::StoreInst>(instruction)); return {};
    case I::Alloca: return allocate(cast<llvm::AllocaInst>(instruction));
    case I::GetElementPtr: return values_.elementAddress(cast<llvm::GEPOperator>(instruction));
    case I::Call: return call(cast<llvm::CallInst>(instruction));
    case I::PHI: return control_.phi(cast<llvm::PHINode>(instruction));
    case I::Br: control_.branch(cast<llvm::BranchInst>(instruction)); return {};
    case I::Ret:
      guard_.beforeLeaving();
      b_.ret(instruction.getNumOperands() ? operand(instruction, 0) : Value{});
      return {};
    case I::ICmp:
    case I::FCmp: {
      const auto &compare = cast<llvm::CmpInst>(instruction);
      return ControlFlowImporter::servesOnlyNextBranch(compare) ? Value{}
                                                                : control_.compare(compare);
    }
    default: break;
    }
    if (instruction.isBinaryOp())
      return binary(instruction);
    if (instruction.isCast())
      return values_.cast(cast<llvm::Operator>(instruction));
    return importRarer(instruction);
  }

  [[gnu::noinline]] Value importRarer(const llvm::Instruction &instruction) {
    using llvm::cast;
    using I = llvm::Instruction;
    switch (instruction.getOpcode()) {
    case I::Switch:
      control_.switchOn(cast<llvm::SwitchInst>(instruction),
                        calls_.ownAttributes().allowsJumpTables);
      return {};
    case I::IndirectBr: control_.indirectBranch(cast<llvm::IndirectBrInst>(instruction)); return {};
    case I::Unreachable:
      b_.markRare(Rarity::never);
      if (cast<llvm::UnreachableInst>(instruction)
              .shouldLowerToTrap(options_->TrapUnreachable, options_->NoTrapAfterNoreturn))
        b_.effect(Op::trap, Type::none, 0);
      return {};
    case I::Fence: atomics_.fence(cast<llvm::FenceInst>(instruction)); return {};
    case I::AtomicCmpXchg:
      return atomics_.compareAndSwap(cast<llvm::AtomicCmpXchgInst>(instruction));
    case I::AtomicRMW: return atomics_.update(cast<llvm::AtomicRMWInst>(instruction));
    case I::Invoke: invoke(cast<llvm::InvokeInst>(instruction)); return {};
    case I::LandingPad: return exceptions_.land(cast<llvm::LandingPadInst>(instruction));
    case I::CallBr: assemblyWithLabels(cast<llvm::CallBrInst>(instruction)); return {};
    case I::VAArg:
      return b_.nextVarArg(operand(instruction, 0), values_.types(instruction.getType()));
    case I::Select:
    case I::FNeg:
    case I::Freeze:
    case I::ExtractValue:
    case I::InsertValue:
    case I::ExtractElement:
    case I::InsertElement:
    case I::ShuffleVector: return computeFromOperands(instruction);
    default: return b_.refuse(std::string(instruction.getOpcodeName()) + " is not supported");
    }
  }

  Value computeFromOperands(const llvm::Instruction &instruction) {
    using llvm::cast;
    using I = llvm::Instruction;
    std::array<Value, 3> in;
    for (unsigned i = 0; i < instruction.getNumOperands(); ++i)
      in[i] = operand(instruction, i);
    values_.types(instruction.getType());
    if (b_.refusal())
      return {};

    switch (instruction.getOpcode()) {
    case I::Select: return b_.select(in[0], in[1], in[2]);
    case I::FNeg: return b_.unary(Op::fneg, in[0], fastMathFlags(instruction));
    case I::Freeze:
      // One branch goes one way, whatever it reads.
      if (instruction.hasOneUse() && llvm::isa<llvm::BranchInst>(instruction.user_back()) &&
          instruction.user_back()->getParent() == instruction.getParent())
        return in[0];
      return b_.freeze(in[0]);
    case I::ExtractElement: return b_.extractLane(in[0], in[1]);
    case I::InsertElement: return b_.insertLane(in[0], in[2], in[1]);
    case I::ShuffleVector:
      return b_.shuffle(in[0], in[1], cast<llvm::ShuffleVectorInst>(instruction).getShuffleMask());
    case I::InsertValue:
      return b_.insertAt(in[0], cast<llvm::InsertValueInst>(instruction).getIndices(), in[1]);
    default:
      for (const unsigned position : cast<llvm::ExtractValueInst>(instruction).indices())
        in[0] = b_.extract(in[0], position);
      return in[0];
    }
  }

  Value operand(const llvm::Instruction &instruction, unsigned position) {
    return values_(instruction.getOperand(position));
  }

  Value binary(const llvm::Instruction &instruction) {
    return values_.binary(instruction, binaryOpOf(instruction), flagsOf(instruction));
  }

  Value load(const llvm::LoadInst &load) {
    const Value pointer = values_(load.getPointerOperand());
    const Type type = values_.types(load.getType());
    const Access access = accessOf(load, load.getOrdering());
    if (access.ordering != Ordering::notAtomic) [[unlikely]]
      return atomics_.load(type, pointer, access);
    const Value value = b_.load(type, pointer, access);
    if (b_.legality().optimizes() && type < b_.word() && !load.hasOneUse()) [[unlikely]]
      return extendedForUsers(load, value);
    return value;
  }

  /// A load folds into one user only. If one of several extends the sign, all share its result.
  [[gnu::noinline]] Value extendedForUsers(const llvm::LoadInst &load, Value value) {
    Type widest = Type::none;
    for (const llvm::User *user : load.users()) {
      const auto *compare = llvm::dyn_cast<llvm::ICmpInst>(user);
      if (llvm::isa<llvm::SExtInst>(user))
        widest = std::max(widest, std::min(values_.types(user->getType()), b_.word()));
      else if (llvm::isa<llvm::SIToFPInst>(user) || (compare && compare->isSigned()))
        widest = std::max(widest, b_.held(value).type);
    }
    if (widest <= value.type)
      return value;
    const Value wide = b_.resize(value, widest, Extension::sign);
    const Type holder = b_.held(value).type;
    // `resize` would see through the extension, and give the load a second user.
    return (holder == b_.held(wide).type ? wide : b_.node(Op::trunc, holder, {}, wide))
        .as(value.type);
  }

  /// A constant vector that is too short for a register of its own is stored as an integer.
  Value stored(const llvm::StoreInst &store) {
    const auto *lanes = llvm::dyn_cast<llvm::ConstantDataVector>(store.getValueOperand());
    if (!lanes || b_.form(values_.types(lanes->getType())) != Form::promoted) [[likely]]
      return values_(store.getValueOperand());
    llvm::Type *bits =
        llvm::Type::getIntNTy(store.getContext(), lanes->getType()->getPrimitiveSizeInBits());
    return values_(llvm::ConstantFoldCastOperand(llvm::Instruction::BitCast,
                                                 const_cast<llvm::ConstantDataVector *>(lanes),
                                                 bits, store.getDataLayout()));
  }

  void store(const llvm::StoreInst &store) {
    const Value value = stored(store);
    const Value pointer = values_(store.getPointerOperand());
    const Access access = accessOf(store, store.getOrdering());
    if (access.ordering != Ordering::notAtomic) [[unlikely]]
      return atomics_.store(value, pointer, access);
    b_.store(value, pointer, access);
  }

  Value allocate(const llvm::AllocaInst &alloca) {
    if (alloca.isSwiftError() || alloca.isUsedWithInAlloca())
      return b_.refuse("this kind of alloca is not supported", b_.target().pointer);
    FrameObject object{.size = values_.types.layoutOf(alloca.getAllocatedType()).size,
                       .alignment = alloca.getAlign().value(),
                       .handle = &alloca};
    const auto *count = llvm::dyn_cast<llvm::ConstantInt>(alloca.getArraySize());
    if (count && b_.currentBlock() == BlockId{}) {
      // Even an empty object has an address of its own.
      object.size = std::max<std::uint64_t>(
          llvm::SaturatingMultiply(object.size, count->getLimitedValue()), 1);
      if (object.size > maxObjectBytes)
        return b_.refuse(std::string(oversizedObject), b_.target().pointer);
      return b_.frameAddress(object);
    }
    const Value elements = b_.resize(operand(alloca, 0), b_.target().pointer, Extension::zero);
    const Value bytes = b_.binary(Op::mul, elements, std::exchange(object.size, 0));
    object.kind = FrameObject::Kind::variableSized;
    return b_.allocate(bytes, object);
  }

  Value call(const llvm::CallInst &call) {
    const auto *callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
    if (callee && callee->isIntrinsic()) {
      // Each label of an `asm goto` has one for the outputs, whether or not they are used there.
      if (callee->getIntrinsicID() == llvm::Intrinsic::callbr_landingpad && call.use_empty())
        return {};
      return intrinsics_.import(call, callee->getIntrinsicID());
    }
    if (call.isInlineAsm())
      return assembly_.import(call);
    if (callee && call.arg_size() == 1 && isPureSquareRoot(call, *callee)) [[unlikely]]
      return b_.unary(Op::fsqrt, operand(call, 0), fastMathFlags(call));
    hasLeftFunction_ = calls_.import(call, callee);
    return {};
  }

  /// LLVM's earlier pass asks for the instruction so, and calls the library only to set `errno`.
  bool isPureSquareRoot(const llvm::CallInst &call, const llvm::Function &callee) {
    llvm::Type *type = call.getType();
    return (type->isFloatTy() || type->isDoubleTy()) && call.getArgOperand(0)->getType() == type &&
           callee.getName() == (type->isFloatTy() ? "sqrtf" : "sqrt") && callee.isDeclaration() &&
           call.doesNotAccessMemory() && !call.isNoBuiltin() && !call.isMustTailCall() &&
           !call.isStrictFP() && b_.isLegal(Op::fsqrt, values_.types(type)) &&
           !forbidsBuiltin(*call.getFunction(), callee.getName());
  }

  static bool forbidsBuiltin(const llvm::Function &caller, llvm::StringRef name) {
    return caller.hasFnAttribute("no-builtins") ||
           caller.hasFnAttribute("no-builtin-" + name.str());
  }

  void invoke(const llvm::InvokeInst &invoke) {
    const auto *callee = llvm::dyn_cast<llvm::Function>(invoke.getCalledOperand());
    if (invoke.isInlineAsm() || (callee && callee->isIntrinsic())) {
      b_.refuse("an invoke of an intrinsic or of inline assembly is not supported");
      return;
    }
    exceptions_.invoke(idOf(invoke.getNormalDest()), idOf(invoke.getUnwindDest()),
                       [&] { calls_.import(invoke, callee); });
  }

  void assemblyWithLabels(const llvm::CallBrInst &call) {
    if (!call.isInlineAsm()) {
      b_.refuse("a callbr of an intrinsic is not supported");
      return;
    }
    if (const Value result = assembly_.import(call))
      values_.define(call, result);
    b_.jump(idOf(call.getDefaultDest()));
    for (const llvm::BasicBlock *label : call.getIndirectDests())
      b_.graph.addEdge(b_.currentBlock(), idOf(label), Probability::unknown);
  }

  Builder b_;
  ValueImporter values_{b_};
  StackGuardImporter guard_{b_, values_};
  CallImporter calls_{b_, values_, guard_};
  ControlFlowImporter control_{b_, values_};
  ExceptionImporter exceptions_{b_, values_};
  AtomicImporter atomics_{b_, values_};
  DebugImporter debug_{b_, values_};
  IntrinsicImporter intrinsics_{b_, values_, guard_, exceptions_};
  AsmImporter assembly_;
  ProbabilityEstimator probabilities_;
  DivergenceAnalysis divergence_;
  const llvm::TargetOptions *options_ = nullptr;
  Buffer<const llvm::Instruction *, Origin> origins_;
  /// By a tail call.
  bool hasLeftFunction_ = false;
  /// The runtime library is to be called without the linker's stubs.
  bool callsThroughTable_ = false;
};

} // namespace tessel
