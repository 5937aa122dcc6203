"""Reads XML and JSON files as people save them, whatever their editor did to the encoding and the line ends."""

import codecs
import json
import math
import re
from contextlib import suppress
from typing import Any, NoReturn

from lxml import etree

_DECLARATION = re.compile(r"""<\?xml\s(?:[^<>]*?encoding\s*=\s*["']([\w.:-]+))?[^<>]*\?>""")
_PROLOG_ITEM = re.compile(r"\s+|<!--.*?-->|<\?.*?\?>", re.DOTALL)
_POSITION_SUFFIX = re.compile(r",? line \d+, column \d+$")
_PARSER_DEPTH_LIMIT = 2048
_WIDE = ("utf-16", "utf-32")
# The only code page that is ever guessed. A stored file is read anew each time, and must always give the same text.
_WESTERN = "cp1252"


class DocumentError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


def read_xml(content: bytes, *, max_depth: int = 200) -> etree._Element:
    """Gives the root element, without comments and processing instructions."""
    root = _parse_as_saved(content)
    if root is None:
        root = _parse_mended(content, max_depth)
    if max_depth < _PARSER_DEPTH_LIMIT and (too_deep := root.xpath(f"({'/*' * (max_depth + 1)})[1]")):
        raise _too_deep(max_depth, too_deep[0].sourceline or 1)
    return root


def xml_in_utf8(content: bytes) -> bytes:
    """The whole document, comments too, with no declaration of another encoding."""
    root = _parse_as_saved(content)
    if root is None:
        return _without_declaration(read_text(content)).encode()
    encoding = str(root.getroottree().docinfo.encoding)
    if encoding.upper() == "UTF-8" and encoding_of(content) == "utf-8":
        return content
    return etree.tostring(_parse(content, whole=True).getroottree(), encoding="UTF-8", xml_declaration=True)


def text_of(element: etree._Element) -> str:
    return "".join(element.itertext()).strip() if len(element) else (element.text or "").strip()


def read_text(content: bytes) -> str:
    encoding = encoding_of(content)
    if encoding is None and (_declared_code_page(content) or json.detect_encoding(content).startswith(_WIDE)):
        raise _unclear(content)
    text = content.decode(encoding or _WESTERN, "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(content: bytes) -> str | None:
    """A form of Unicode, a code page that is declared as in XML, or the Western one; None if it is valid in none."""
    encoding = _declared_code_page(content) or json.detect_encoding(content)
    with suppress(UnicodeDecodeError):
        content.decode(encoding)
        return encoding
    # Valid Unicode is not left to this library, which takes about 3 in 100 short UTF-8 texts for Western ones.
    from charset_normalizer import from_bytes  # slow to import, and few files need it

    match = from_bytes(content, cp_isolation=[_WESTERN], threshold=math.inf).best() if encoding == "utf-8" else None
    return match.encoding if match else None


def check_encoding(content: bytes, *, is_xml: bool) -> str | None:
    """Gives a warning if the code page of a new file has to be guessed, and refuses a file that fits none."""
    if content.isascii() or (is_xml and _parse_as_saved(content) is not None):
        return None
    if (encoding := encoding_of(content)) is None:
        raise _unclear(content)
    if encoding.startswith("utf") or _declared_code_page(content):
        return None
    return f"The file is not UTF-8, so it is read in the code page {encoding}. If letters look wrong, save it as UTF-8."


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


def _parse(content: bytes, *, whole: bool = False) -> etree._Element:
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=not whole,
        remove_pis=not whole,
        collect_ids=False,
        huge_tree=True,  # the limits on size and depth are the caller's to set
    )
    return etree.fromstring(content, parser)


def _parse_as_saved(content: bytes) -> etree._Element | None:
    # libxml2 does not count lines that end in CR alone. Its code pages differ from Python's, by which stored files have
    # been read: in Shift JIS it takes FEEL's backslash for a yen sign.
    if (b"\r" in content and b"\n" not in content) or _declared_code_page(content):
        return None
    with suppress(etree.XMLSyntaxError):
        root = _parse(content)
        if not root.getroottree().docinfo.doctype:
            return root
    return None


def _declared_code_page(content: bytes) -> str | None:
    declaration = _DECLARATION.match(content[:1000].lstrip().decode("latin-1"))
    with suppress(LookupError, UnicodeError):
        if declaration and declaration[1] and b"<?xml".decode(declaration[1]) == "<?xml":
            name = codecs.lookup(declaration[1]).name
            return None if name.startswith(("utf-8", "ascii")) else name
    return None


def _parse_mended(content: bytes, max_depth: int) -> etree._Element:
    """For a file whose declaration is wrong or not at its start, and to say what is wrong with any other."""
    try:
        return _parse(_without_declaration(read_text(content)).encode("utf-8", "surrogatepass"))
    except etree.XMLSyntaxError as error:
        line = error.lineno or 1
        if "Excessive depth" in error.msg:
            raise _too_deep(min(max_depth, _PARSER_DEPTH_LIMIT), line) from None
        reason = _POSITION_SUFFIX.sub("", error.msg).strip().rstrip(".")
        raise DocumentError(f"The file is not well-formed XML: {reason}.", line) from None


def _refuse_constant(name: str) -> NoReturn:
    raise DocumentError(f"The file is not valid JSON: {name} is not a JSON number. Use null or a string.")


def _unclear(content: bytes) -> DocumentError:
    expected = (_declared_code_page(content) or json.detect_encoding(content)).upper().removesuffix("-SIG")
    return DocumentError(f"The file's encoding is unclear: it is not valid {expected}. Save it as UTF-8.")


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
    try:
        codecs.lookup(declaration[1] or "utf-8")
    except LookupError:
        raise DocumentError(f"The file declares the unknown encoding {declaration[1]!r}. Save it as UTF-8.") from None
    return text[: declaration.start()] + "\n" * declaration[0].count("\n") + text[declaration.end() :]
