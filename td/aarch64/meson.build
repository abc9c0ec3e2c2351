tables = {
  'stock': 'aarch64-linux-gnu',
  'frame': files('frame.td'),
  'selection': files('aarch64.td'),
  'groups': 4,
}
