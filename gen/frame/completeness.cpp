// Finds, at build time, a step that frame lowering could ask for and no form could do.
#include "frame/model.hpp"

#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>

using namespace llvm;

namespace tessel::gen {
namespace {

void require(const FrameModel &model, FrameStep step, const Twine &problem,
             function_ref<bool(const FrameForm &)> suits) {
  if (none_of(model.forms, [&](const FrameForm &form) { return form.step == step && suits(form); }))
    PrintFatalError(&model.description, problem);
}

void checkArithmetic(const FrameModel &model) {
  const std::int64_t alignment = model.description.getValueAsInt("StackAlignment");
  for (const std::int64_t value : {alignment, -alignment})
    require(model, FrameStep::addImmediate,
            "no FrameAddImmediate form adds every value from 0 to " + Twine(value),
            [&](const FrameForm &form) {
              return form.field.step() == 1 && form.field.holds(0) && form.field.holds(value);
            });

  const std::int64_t limit = model.description.getValueAsInt("MaxFrameSize");
  require(model, FrameStep::loadImmediate, "no FrameLoadImmediate form loads every frame offset",
          [&](const FrameForm &form) {
            return form.field.step() == 1 && form.field.holds(limit) && form.field.holds(-limit);
          });
  const auto any = [](const FrameForm &) { return true; };
  require(model, FrameStep::addRegister, "there is no FrameAddRegister form", any);
  require(model, FrameStep::alignDown, "there is no FrameAlignDown form", any);
}

/// Whether `form` reaches every slot that `saved` could get among `areaSize` bytes.
bool reaches(const FrameForm &form, SavedRegister saved, std::int64_t areaSize) {
  return form.field.step() <= saved.size && form.field.holds(0) &&
         form.field.high >= areaSize - saved.size;
}

void checkTransfers(const FrameModel &model, const Record &regRecord, SavedRegister saved,
                    std::int64_t areaSize) {
  const auto takes = [&](const FrameForm &form) {
    return form.regClass != RegClass::none && model.registers.contains(form.regClass, saved.reg);
  };
  for (const auto &[step, name] :
       {std::pair{FrameStep::store, "FrameStore"}, std::pair{FrameStep::load, "FrameLoad"}}) {
    require(model, step, Twine("no ") + name + " form takes " + regRecord.getName() + " alone",
            [&](const FrameForm &form) { return takes(form) && !form.takesPair(); });
    for (const auto [form, record] : zip(model.forms, model.formRecords))
      if (form.step == step && takes(form) && !reaches(form, saved, areaSize))
        PrintFatalError(record, "the form does not reach every slot of " + regRecord.getName());
  }
}

} // namespace

void checkFormsSuffice(const FrameModel &model) {
  checkArithmetic(model);

  DenseMap<Reg, const Record *> records;
  for (const Record *record : model.description.getRecords().getAllDerivedDefinitions("Register"))
    records[model.registers.reg(record)] = record;

  std::int64_t areaSize = 0;
  for (const SavedRegister saved : model.saved) {
    areaSize = static_cast<std::int64_t>(alignTo(areaSize, saved.size)) + saved.size;
    checkTransfers(model, *records[saved.reg], saved, areaSize);
  }
  const std::uint8_t pointerSize = model.saved.front().size;
  for (const Reg reg : model.scratch)
    checkTransfers(model, *records[reg], {reg, pointerSize}, pointerSize);
}

} // namespace tessel::gen
