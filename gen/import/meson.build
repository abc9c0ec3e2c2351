tblgen_sources += files('import.cpp', 'instructions.cpp', 'registers.cpp')
