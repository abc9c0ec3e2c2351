// Images and samplers.

// The first two arguments as one operand, and level of detail 0.
def Sampled : Recipe<"sampled">;
def FirstLevel : Recipe<"firstLevel">;
// A mask of image operands. Before SPIR-V 1.4 it cannot say how a texel is extended.
class ImageOperands<int mask> : Recipe<"imageOperands", mask>;

// Sampling gives four lanes, even from a depth image.
def Texel : Form<"texel">;

multiclass Texels<string suffix, int extension> {
  defvar lod = 0x2;
  def : Builtin<"read_image" # suffix, 2, (OpImageRead AllArguments, ImageOperands<extension>)>;
  def : Builtin<"read_image" # suffix, 3,
                (OpImageSampleExplicitLod Sampled, arg2, ImageOperands<!or(lod, extension)>,
                 FirstLevel), Overloaded, Texel>;
  def : Builtin<"write_image" # suffix, 3, (OpImageWrite AllArguments, ImageOperands<extension>)>;
}
defm : Texels<"f", 0>;
defm : Texels<"h", 0>;
defm : Texels<"i", 0x1000>;
defm : Texels<"ui", 0x2000>;

// A lane of the image's size. -1 is the last, and a vector takes all the dimensions.
class ImageSize<string name, int lane>
    : Builtin<name, 1, (OpImageQuerySizeLod arg0, Literal<lane>), Overloaded, Form<"imageSize">>;

def : ImageSize<"get_image_width", 0>;
def : ImageSize<"get_image_height", 1>;
def : ImageSize<"get_image_depth", 2>;
def : ImageSize<"get_image_array_size", -1>;
def : ImageSize<"get_image_dim", 0>;

// SPIR-V counts from 0, and OpenCL from CLK_SNORM_INT8 and CLK_R.
let How = PlusLast in {
  def : Builtin<"get_image_channel_data_type", 1, (OpImageQueryFormat arg0, Int<0x10D0>)>;
  def : Builtin<"get_image_channel_order", 1, (OpImageQueryOrder arg0, Int<0x10B0>)>;
}

def : Builtin<"__translate_sampler_initializer", 1, (Known arg0), Unmangled, Form<"sampler">>;
