tables = {
  'stock': 'x86_64-linux-gnu',
  'frame': files('frame.td'),
  'selection': files('x86_64.td'),
  'groups': 8,
}
