tables = {
  'registers': files('registers.td'),
  'instructions': files('instructions.td'),
  'tables': files('tables.td'),
  'selection': files('spirv.td'),
  'groups': 2,
}
