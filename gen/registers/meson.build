tblgen_sources += files('header.cpp', 'model.cpp')
