"""Draws each example's model to an SVG file beside it. Needs Playwright, and Chromium on the PATH."""

import re
import shutil
import sys
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import sync_playwright

VIEWER = files("flowlane") / "server/console/static/vendor/bpmn-js/bpmn-navigated-viewer.production.min.js"
MARGIN = 20
DRAW = """async (xml) => {
    const viewer = new BpmnJS({ container: document.body });
    const { warnings } = await viewer.importXML(xml);
    const { svg } = await viewer.saveSVG();
    viewer.destroy();
    return [svg, warnings.map((warning) => warning.message)];
}"""


def on_white(svg: str) -> str:
    """Black lines on a transparent ground would vanish in a dark theme."""
    opening = re.search(r'<svg [^>]*viewBox="([^"]+)"[^>]*>', svg)
    assert opening is not None
    x, y, width, height = (round(float(number)) for number in opening[1].split())
    x, y, width, height = x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{x} {y} {width} {height}">'
        f'<rect x="{x}" y="{y}" {size} fill="white"/>{svg[opening.end() :]}\n'
    )


def with_steady_ids(svg: str) -> str:
    """The viewer gives arrowheads random ids, which would change the file at each drawing."""
    for number, id in enumerate(re.findall(r'<marker id="([^"]+)"', svg)):
        svg = svg.replace(id, f"marker-{number}")
    return svg


def main(models: list[Path]) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("chromium is not on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_script_tag(content=VIEWER.read_text(encoding="utf-8"))
        for model in models:
            svg, warnings = page.evaluate(DRAW, model.read_text(encoding="utf-8"))
            if warnings:
                sys.exit(f"{model}: {'; '.join(warnings)}")
            picture = model.with_suffix(".svg")
            picture.write_text(with_steady_ids(on_white(svg)), encoding="utf-8")
            print(picture)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sorted(Path(__file__).parent.rglob("*.bpmn")))
