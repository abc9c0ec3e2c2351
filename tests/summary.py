"""Prints `N passed, N failed` for the last test run of a build folder. A skip is a failure."""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def test_cases(build: Path) -> Iterator[ElementTree.Element]:
    for case in ElementTree.parse(build / "meson-logs/testlog.junit.xml").iter("testcase"):
        parts = [case]
        if case.get("name") == "lit":
            parts = list(ElementTree.parse(build / "tests/lit.xml").iter("testcase"))
        # If lit failed and none of its tests did, it stopped early and its report is an old one.
        yield from [case] if all(map(passed, parts)) and not passed(case) else parts


def passed(case: ElementTree.Element) -> bool:
    return all(child.tag not in ("failure", "error", "skipped") for child in case)


def main() -> int:
    cases = list(test_cases(Path(sys.argv[1])))
    failed = [case for case in cases if not passed(case)]
    for case in failed:
        print("failed or skipped:", case.get("name"))
    print(f"{len(cases) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
