// Shades each character by how soon its point leaves the Mandelbrot set.
constant char shades[] = " .:-=+*#%@";

kernel void draw(global char *picture) {
  const int2 size = (int2)(get_global_size(0), get_global_size(1));
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float2 c = convert_float2(at - (int2)(52, size.y / 2)) / (float2)(24, 10);

  float2 z = 0;
  int steps = 0;
  for (; steps < 511 && dot(z, z) <= 4; ++steps)
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  picture[at.y * size.x + at.x] = shades[ilogb(steps + 1.0f)];
}
