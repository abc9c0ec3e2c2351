// The phases that derive a register file from what its records say. Where llvm-tblgen makes up a
// name or a number, they make up the same one, so the order of their work is part of the contract.
#pragma once

#include "file.hpp"

namespace tessel::gen {

// sub_registers.cpp

/// Gives every register all its sub-registers, making up indices for those that have none.
void nameSubRegisters(RegisterFile &file);

// indices.cpp

/// Records that `second` within `first` is `result`, unless that composition is known. Returns
/// whether `result` learnt a bit range from it.
bool addComposition(RegisterFile &file, SubRegIndex first, SubRegIndex second, SubRegIndex result);
/// Reports that `sub` lies within a sub-register of `reg` but has no index there.
[[noreturn]] void failUnnamed(const RegisterFile &file, Reg reg, Reg sub);
/// Adds every composition that some register shows.
void completeCompositions(RegisterFile &file);
void assignLanes(RegisterFile &file);
/// Works out how lanes move between a sub-register and its register.
void deriveLaneSteps(RegisterFile &file);

// units.cpp

/// Gives a unit to each leaf register and to each alias.
void createUnits(RegisterFile &file);
/// Gives each unit to its roots and to their super-registers.
void inheritUnits(RegisterFile &file);
void deriveUnitLanes(RegisterFile &file);
/// Lists super-registers and numbers structures.
void linkSuperRegisters(RegisterFile &file);

// class_inference.cpp

/// Adds the classes that intersections and sub-register constraints need, and numbers them all.
void inferClasses(RegisterFile &file);
/// Gives inferred classes their traits and orders, and all classes what follows from their members.
void completeClasses(RegisterFile &file);

// class_relations.cpp

/// Works out from the members alone how classes lie to each other.
void relateClasses(RegisterFile &file);
/// Gives each class its lanes, and each register its minimal and base class.
void summariseClasses(RegisterFile &file);

// pressure.cpp

/// Weighs units and classes, and forms the pressure sets.
void derivePressure(RegisterFile &file);

} // namespace tessel::gen
