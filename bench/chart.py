"""Draws the README's chart, as SVG, from the JSON of `./dev bench --benchmark_out=FILE`."""

import argparse
import json
from html import escape
from pathlib import Path
from statistics import geometric_mean

PEERS = {"O0": "FastISel", "O2": "SelectionDAG"}
STAGES = {"selection": "Selection", "frame": "Frame lowering", "backend": "Whole back end"}
COLOURS = ["#1f6feb", "#d97706", "#2da44e", "#8250df"]
# In pixels.
WIDTH, LABELS, BARS, BAR, GAP, TOP = 760, 250, 440, 15, 12, 52


def speed_ups(path: Path) -> dict[tuple[str, str], float]:
    """By level and stage: LLVM's best time over Tessel's, in geometric mean over the modules."""
    best: dict[tuple[str, str, str, str], float] = {}
    for result in json.loads(path.read_text())["benchmarks"]:
        kind, module, level, compiler, *_ = result["name"].split("/")
        if kind == "time" and result["run_type"] == "iteration":
            for stage in STAGES:
                key = (level, stage, module, compiler)
                best[key] = min(best.get(key, result[stage]), result[stage])
    return {(level, stage): geometric_mean(best[*key[:3], peer] / time for key, time in best.items()
                                           if key[:2] == (level, stage) and key[3] == "Tessel")
            for level, peer in PEERS.items() for stage in STAGES}


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def bar(x: float, y: float, length: float, colour: str) -> str:
    size = f'width="{length:.0f}" height="{BAR - 2}"'
    return f'<rect x="{x:.0f}" y="{y:.0f}" {size} fill="{colour}"/>'


def draw(series: dict[str, dict[tuple[str, str], float]]) -> str:
    unit = BARS / max(max(ratios.values()) for ratios in series.values())
    parts = [text(16, 26, "Times as fast as LLVM 22")]
    for position, (name, colour) in enumerate(zip(series, COLOURS)):
        x = LABELS + 110 * position
        parts += [bar(x, 15, BAR, colour), text(x + BAR + 6, 26, name)]
    y = TOP
    for level, peer in PEERS.items():
        for stage, title in STAGES.items():
            parts.append(text(LABELS - 10, y + BAR * len(series) / 2 + 3,
                              f"{title}, -{level} ({peer})", "end"))
            for ratios, colour in zip(series.values(), COLOURS):
                ratio = ratios[level, stage]
                parts += [bar(LABELS, y, ratio * unit, colour),
                          text(LABELS + ratio * unit + 6, y + BAR - 4, f"{ratio:.1f}x")]
                y += BAR
            y += GAP
    baseline = f"M{LABELS + unit:.0f} {TOP - 6}V{y - 6}"
    parts += [f'<path d="{baseline}" stroke="#000" stroke-dasharray="3"/>',
              text(LABELS + unit, y + 8, "LLVM", "middle")]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 20}" '
                      'font-family="sans-serif" font-size="12">',
                      '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="each is named for its target")
    print(draw({path.stem: speed_ups(path) for path in parser.parse_args().results}))


if __name__ == "__main__":
    main()
