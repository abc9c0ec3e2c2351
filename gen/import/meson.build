tblgen_sources += files('import.cpp')
