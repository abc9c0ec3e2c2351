"""The OpenCL programs that Debian packages, and their IR as clang emits it for SPIR-V."""

import re
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LEVELS = ["O0", "O2"]


@dataclass(frozen=True)
class Program:
    name: str
    source: str
    flags: list[str]
    # The file that piglit's tester takes, for a program with expected results.
    test: Path | None = None

    def compile(self, folder: Path, level: str, architecture: str) -> Path:
        """Leaves IR that is there already, which depends only on the packages."""
        ir = folder / f"{self.name}.{level}.bc"
        if not ir.exists():
            folder.mkdir(parents=True, exist_ok=True)
            command = ["clang", f"--target={architecture}", f"-{level}", "-w", "-c", "-emit-llvm"]
            command += [*self.flags, "-x", "cl", "-", "-o", str(ir)]
            subprocess.run(command, input=self.source, text=True, check=True, capture_output=True)
        return ir


def piglit_root(opencl: Path) -> Path:
    return next(opencl.glob("usr/lib/*/piglit"))


def piglit_settings(test: Path) -> str:
    """The test's arguments and expected results, which a `.cl` file has in a comment."""
    text = test.read_text(errors="replace")
    return text.partition("/*!")[2].partition("!*/")[0] if test.suffix == ".cl" else text


def setting(settings: str, key: str) -> str:
    found = re.search(rf"^\s*{key}\s*:([^#\n]*)", settings, re.MULTILINE)
    return found[1].strip() if found else ""


def piglit_tests(folder: Path) -> Iterator[Program]:
    for test in sorted([*folder.rglob("*.cl"), *folder.rglob("*.program_test")]):
        settings = piglit_settings(test)
        source = test.parent / (setting(settings, "program_source_file") or test.name)
        standard = "CL2.0" if setting(settings, "clc_version_min") == "20" else "CL1.2"
        flags = [f"-cl-std={standard}", "-Wno-incompatible-pointer-types"]
        flags += shlex.split(setting(settings, "build_options"))
        yield Program(test.stem, source.read_text(errors="replace"), flags, test)


def piglit(opencl: Path) -> Iterator[Program]:
    return piglit_tests(piglit_root(opencl) / "tests/cl/program/execute")


def piglit_builtins(opencl: Path) -> Iterator[Program]:
    return piglit_tests(piglit_root(opencl) / "generated_tests/cl")


def darktable(opencl: Path) -> Iterator[Program]:
    folder = opencl / "usr/share/darktable/kernels"
    for file in sorted(folder.glob("*.cl")):
        yield Program(file.stem, file.read_text(), ["-cl-std=CL1.2", f"-I{folder}"])


MANDELBULBER_HEADERS = """defines_cl.h opencl_typedefs.h opencl_algebra.h common_params_cl.hpp
    image_adjustments_cl.h fractal_cl.h fractal_coloring_cl.hpp fractparams_cl.hpp
    fractal_sequence_cl.h texture_enums_cl.h material_cl.h object_type_cl.h object_data_cl.h
    primitives_cl.h input_data_structures.h render_data_cl.h shader_input_data_cl.h
    mesh_export_data_cl.h ssao_cl.h dof_cl.h""".split()
MANDELBULBER_DISTANCE = """basic_foldings fractal_coloring compute_fractal primitives
    calculate_distance normal_vector projection_3d""".split()
MANDELBULBER_SHADERS = """shader_iter_opacity shader_hsv2rgb shader_background shader_surface_color
    shader_main_shading shader_main_shadow shader_specular_highlight
    shader_specular_highlight_combined shader_fast_ambient_occlusion shader_ambient_occlusion
    shader_aux_shadow shader_light_shading shader_aux_lights_shader orbit_trap_shape
    shader_fake_lights shader_iridescence shader_object shader_volumetric""".split()
MANDELBULBER_OPTIONS = """OPENCL_KERNEL_CODE USE_OPENCL ANALYTIC_DE ANALYTIC_LOG_DE
    PERSP_THREE_POINT FORMULA_ITER_0=MandelbulbIteration""".split()
MANDELBULBER_EFFECTS = """SHADOWS AO_MODE_MULTIPLE_RAYS AUX_LIGHTS GLOW BASIC_FOG ITER_FOG
    VOLUMETRIC_FOG USE_FRACTAL_COLORING USE_SURFACE_GRADIENT USE_IRIDESCENCE""".split()
FORMULAS_PER_PROGRAM = 25


def mandelbulber(opencl: Path) -> Iterator[Program]:
    """The application joins its files at run time. These are each engine, and all the formulas."""
    root = opencl / "usr/share/mandelbulber2"

    def join(name: str, files: list[str], options: list[str]) -> Program:
        source = "".join(f'#include "{file}"\n' for file in MANDELBULBER_HEADERS + files)
        flags = ["-cl-std=CL1.2", "-cl-single-precision-constant"]
        flags += [f"-I{root}/{folder}" for folder in ["opencl", "opencl/engines", "formula/opencl"]]
        return Program(name, source, flags + [f"-D{o}" for o in MANDELBULBER_OPTIONS + options])

    def engine(name: str, parts: list[str], options: list[str]) -> Program:
        return join(name, [f"{part}.cl" for part in [*parts, name]], options)

    distance = ["mandelbulb", *MANDELBULBER_DISTANCE]
    shaded = distance + MANDELBULBER_SHADERS
    for name in ["dof_phase1", "dof_phase2", "ssao"]:
        yield engine(name, [], [])
    yield engine("fast_engine", distance, [])
    yield engine("slicer_engine", distance, ["MESH_EXPORT"])
    yield engine("limited_engine", shaded, MANDELBULBER_EFFECTS)
    yield engine("full_engine", [*shaded, "ray_recursion"],
                 [*MANDELBULBER_EFFECTS, "FULL_ENGINE", "REFLECTIONS_MAX=4", "USE_REFLECTANCE",
                  "USE_REFRACTION", "USE_PRIMITIVES", "USE_PRIMITIVE_WATER", "MAT_ARRAY_SIZE=2"])

    formulas = sorted(file.name for file in root.glob("formula/opencl/*.cl"))
    for first in range(0, len(formulas), FORMULAS_PER_PROGRAM):
        # One formula still uses a field's old name.
        yield join(f"formulas_{first}", formulas[first:first + FORMULAS_PER_PROGRAM], ["r_dz=DE"])


CORPORA = {
    "piglit": piglit,
    "piglit-builtins": piglit_builtins,
    "darktable": darktable,
    "mandelbulber": mandelbulber,
}
