tblgen_includes = ['-I', meson.current_source_dir(), '-I', llvm_include_dir]

# Add an action, the input and `-o @OUTPUT@`, and give the custom target a `depfile`.
tblgen_command = [tblgen, tblgen_includes, '--write-if-changed', '-d', '@DEPFILE@']

# A target's folder sets `tables`, whose keys are all optional:
#
#   stock                    A triple. Its LLVM target becomes <target>.stock.td
#   registers, instructions  The input of each table; by default the stock records
#   frame, selection, tables The input of each table
#   groups                   How many units compile the rules; by default 1
#
# Each table is then in a variable such as `aarch64_frame`, and in a file such as aarch64.frame.hpp.
foreach target : get_option('targets')
  subdir(target)

  stock = []
  if 'stock' in tables
    stock = custom_target(
      output: target + '.stock.td',
      command: [tblgen, '-import-target=' + tables['stock'], '--write-if-changed', '-o', '@OUTPUT@'])
    tables = {'registers': stock, 'instructions': stock} + tables
  endif

  foreach table : ['registers', 'instructions', 'frame', 'selection', 'tables']
    if table not in tables
      continue
    endif
    stem = target + '.' + table
    outputs = [stem + '.hpp']
    action = ['-gen-' + table]
    if table == 'selection'
      groups = tables.get('groups', 1)
      action = ['-gen-selector', '-groups=@0@'.format(groups), '-warnings-are-errors']
      outputs += stem + '.cpp'
      foreach group : range(groups)
        outputs += '@0@.@1@.cpp'.format(stem, group)
      endforeach
    endif
    set_variable(target + '_' + table, custom_target(
      input: tables[table],
      output: outputs,
      depfile: stem + '.d',
      depends: stock,
      command: [tblgen_command, '-I', '@OUTDIR@', action, '@INPUT@', '-o', '@OUTPUT0@']))
  endforeach
endforeach

subdir('stock')
