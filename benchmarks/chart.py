"""Draws groups of bars as SVG. Each group has its own scale, and its first bar stands out."""

from collections.abc import Mapping
from xml.sax.saxutils import escape

_WIDTH, _BARS_BEGIN, _LONGEST_BAR, _LINE = 720, 270, 380, 20


def bar_chart(title: str, groups: Mapping[str, Mapping[str, float]]) -> str:
    parts, y = [_text(16, 28, title, 'font-size="16" font-weight="bold"')], 60
    for group, values in groups.items():
        parts.append(_text(16, y, group, 'font-weight="bold"'))
        for place, (name, value) in enumerate(values.items()):
            length = round(_LONGEST_BAR * value / max(values.values()))
            colour = "#b0b8c4" if place else "#2563eb"
            parts.append(_text(_BARS_BEGIN - 8, y, name, 'text-anchor="end"'))
            parts.append(f'<rect x="{_BARS_BEGIN}" y="{y - 12}" width="{length}" height="15" rx="2" fill="{colour}"/>')
            parts.append(_text(_BARS_BEGIN + length + 6, y, f"{value:,.0f}"))
            y += _LINE
        y += _LINE // 2
    size = f'width="{_WIDTH}" height="{y}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([opening, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


def _text(x: int, y: int, content: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" fill="#1f2937" {attributes}>{escape(content)}</text>'
