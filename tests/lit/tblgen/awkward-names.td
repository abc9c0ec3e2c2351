// Names that C++, JSON and Graphviz cannot take as they are, and an empty class.
// RUN: %tblgen -gen-registers %s -o %t.hpp
// RUN: FileCheck %s --check-prefix=HEADER < %t.hpp
// RUN: clang++ -std=c++23 -fsyntax-only -Werror -I%root/include -include %t.hpp -x c++ /dev/null
// RUN: %tblgen -print-registers %s | python3 -m json.tool | FileCheck %s --check-prefix=JSON
// RUN: %tblgen -draw-registers %s | FileCheck %s --check-prefix=DOT
include "tessel/base.td"

def new : Register<"">;
def 1st : Register<"">;
def "é" : Register<"">;
def "a\"b\\" : RegisterClass<"", [i32], 32, (add new, 1st, !cast<Register>("é"))>;
def Reg : RegisterClass<"", [i32], 32, (add)>;
def Union : Target;

// HEADER:     namespace tessel::union_ {
// HEADER-DAG: Reg new_{
// HEADER-DAG: Reg _1st{
// HEADER-DAG: Reg _xC3_xA9{
// HEADER-DAG: RegClass a_x22b_x5C{
// JSON: "name": "a\"b\\"
// DOT: [label="a\"b\\\n3 x 32 bits"]
