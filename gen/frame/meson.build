tblgen_sources += files('completeness.cpp', 'header.cpp', 'model.cpp')
