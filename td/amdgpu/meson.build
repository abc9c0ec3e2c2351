tables = {
  'stock': 'amdgcn-amd-amdhsa',
  'selection': files('amdgpu.td'),
  'groups': 3,
}
