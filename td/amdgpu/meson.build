tables = {
  'stock': 'amdgcn-amd-amdhsa',
}
