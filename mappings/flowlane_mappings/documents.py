"""Reads XML and JSON files as people save them, whatever their editor did to the encoding and the line ends."""

import codecs
import json
import re
from typing import Any, NoReturn

from lxml import etree

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Both formats begin with ASCII, so the zero bytes among the first four give a wide encoding away.
_WIDE_ENCODINGS: dict[tuple[bool, ...], str] = {
    (False, True, True, True): "utf-32-le",
    (True, True, True, False): "utf-32-be",
    (False, True, False, True): "utf-16-le",
    (True, False, True, False): "utf-16-be",
}
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]{0,200}?encoding\s*=\s*["']\s*([\w.:-]+)""")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*\?>")
_PROLOG_ITEM = re.compile(r"\s+|<!--.*?-->|<\?.*?\?>", re.DOTALL)
_POSITION_SUFFIX = re.compile(r",? line \d+, column \d+$")
# Western languages have no long runs of accented letters, and hardly ever a pair of them that is valid UTF-8.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
_PARSER_DEPTH_LIMIT = 2048


class DocumentError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


def read_xml(content: bytes, *, max_depth: int = 200) -> etree._Element:
    """Gives the root element, without comments and processing instructions."""
    text = _without_declaration(_decode(content, _declared_encoding(content)))
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
        huge_tree=True,  # the limits on size and depth are the caller's to set
    )
    try:
        root = etree.fromstring(text.encode("utf-8", "surrogatepass"), parser)
    except etree.XMLSyntaxError as error:
        line = error.lineno or 1
        if "Excessive depth" in error.msg:
            raise _too_deep(min(max_depth, _PARSER_DEPTH_LIMIT), line) from None
        reason = _POSITION_SUFFIX.sub("", error.msg).strip().rstrip(".")
        raise DocumentError(f"The file is not well-formed XML: {reason}.", line) from None
    if max_depth < _PARSER_DEPTH_LIMIT and (too_deep := root.xpath(f"({'/*' * (max_depth + 1)})[1]")):
        raise _too_deep(max_depth, too_deep[0].sourceline or 1)
    return root


def text_of(element: etree._Element) -> str:
    return "".join(element.itertext()).strip() if len(element) else (element.text or "").strip()


def read_text(content: bytes) -> str:
    return _decode(content, None)


def read_json(content: bytes) -> Any:
    text = read_text(content)
    if not text.strip():
        raise DocumentError("The file is empty.")
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise DocumentError(f"The file is not valid JSON: {error.msg} (column {error.colno}).", error.lineno) from None
    except DocumentError:
        raise
    except ValueError:
        raise DocumentError("The file holds an integer with too many digits. Write it as a string.") from None
    except RecursionError:
        raise DocumentError("The file's JSON is nested too deeply. Flatten it.") from None


def _refuse_constant(name: str) -> NoReturn:
    raise DocumentError(f"The file is not valid JSON: {name} is not a JSON number. Use null or a string.")


def _too_deep(limit: int, line: int) -> DocumentError:
    return DocumentError(f"The XML is nested deeper than the limit of {limit} levels (`xml_nesting`).", line)


def _without_declaration(text: str) -> str:
    """Checks what stands before the root element, and blanks the declaration, which no longer describes the text."""
    position, declaration = 0, None
    while item := _PROLOG_ITEM.match(text, position):
        declaration = declaration or _DECLARATION.match(text, position)
        position = item.end()
    line = text.count("\n", 0, position) + 1
    if position == len(text):
        raise DocumentError("The file is empty: it has no XML element.")
    if text[position : position + 9].upper() == "<!DOCTYPE":
        if text[position + 9 : position + 30].lstrip().lower().startswith("html"):
            raise DocumentError("The file is a web page (an HTML DOCTYPE), not a model. Download the raw file.", line)
        raise DocumentError("The file has a DTD, which is not allowed. Remove the <!DOCTYPE ...> declaration.", line)
    if text[position] != "<":
        raise DocumentError(f"The file is not XML: it begins with {text[position : position + 20]!r}.", line)
    if declaration is None:
        return text
    return text[: declaration.start()] + "\n" * declaration[0].count("\n") + text[declaration.end() :]


def _declared_encoding(content: bytes) -> str | None:
    """Gives the declared encoding, unless the file evidently was saved again in another."""
    if not (match := _DECLARED_ENCODING.match(content)):
        return None
    name = match[1].decode("ascii")
    try:
        fits = b"<?xml".decode(name) == "<?xml"
    except UnicodeError:
        return None
    except LookupError:
        raise DocumentError(f"The file declares the unknown encoding {name!r}. Save it as UTF-8.") from None
    return name if fits and codecs.lookup(name).name not in ("utf-8", "ascii") else None


def _decode(content: bytes, declared: str | None) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if content.startswith(mark)), None)
    encoding = encoding or _WIDE_ENCODINGS.get(tuple(byte == 0 for byte in content[:4])) or declared
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _NOT_WESTERN.search(content):
            raise DocumentError(
                f"The file's encoding is unclear: byte {error.start} is not valid {(encoding or 'utf-8').upper()}. "
                "Save it as UTF-8.",
                content.count(b"\n", 0, error.start) + 1,
            ) from None
        # What editors call Latin-1 is nearly always its superset from Windows.
        text = content.decode("cp1252", "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
