import codecs

import pytest

from flowlane_mappings.documents import DocumentError, check_encoding, read_json, read_text, read_xml, text_of


def document(declared="UTF-8"):
    return f'<?xml version="1.0" encoding="{declared}"?>\n<order>\n<item name="Größe"/>\n</order>'


SAVED = {
    "plain": document().encode(),
    "utf-8 with a mark": document().encode("utf-8-sig"),
    "two marks": codecs.BOM_UTF8 + document().encode("utf-8-sig"),
    "utf-16": document("UTF-16").encode("utf-16"),
    "utf-16 declared as utf-8": document().encode("utf-16"),
    "utf-16 without a mark": document("UTF-16").encode("utf-16-le"),
    "big-endian without a mark": document().encode("utf-16-be"),
    "utf-32": document().encode("utf-32"),
    "utf-8 declared as utf-16": document("UTF-16").encode(),
    "utf-8 declared as ascii": document("US-ASCII").encode(),
    "latin-1": document("ISO-8859-1").encode("latin-1"),
    "latin-1 declared as utf-8": document().encode("latin-1"),
    "a mark overrules the declaration": document("ISO-8859-1").encode("utf-8-sig"),
    "crlf": document().replace("\n", "\r\n").encode(),
    "cr": document().replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_xml_reads_the_same_however_it_was_saved(content):
    [item] = read_xml(content)
    assert (item.get("name"), item.sourceline) == ("Größe", 3)


def test_a_declared_encoding_is_honoured():
    content = '<?xml version="1.0" encoding="windows-1251"?><a>Заказ</a>'.encode("cp1251")
    assert text_of(read_xml(content)) == "Заказ"


def test_lines_before_the_declaration_still_count():
    [item] = read_xml(b"\n  \n<!-- licence -->\n" + document().encode())
    assert item.sourceline == 6


def test_text_is_joined_across_comments_instructions_and_cdata():
    root = read_xml(b"<?editor x?><a>\n  =x <!-- why --><![CDATA[<]]><?editor y?> 1\n</a><!-- end -->")
    assert (text_of(root), len(root)) == ("=x < 1", 0)
    assert text_of(read_xml(b"<a> one <b>two</b> three </a>")) == "one two three"


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        (b"", "empty", 1),
        (b'<?xml version="1.0"?>\n', "empty", 1),
        (b'{"id": 1}', "not XML", 1),
        (b"<a>\n<b>\n</a>", "not well-formed", 3),
        (b"<a>&unknown;</a>", "not well-formed", 1),
        (b"<a>\n<z:b/></a>", "prefix z", 2),
        (b'<!-- x -->\n<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "DTD", 2),
        ("<!DOCTYPE a><a/>".encode("utf-16"), "DTD", 1),
        (b"<!doctype html><html/>", "web page", 1),
        (b'<?xml version="1.0" encoding="klingon"?><a/>', "unknown encoding 'klingon'", 1),
        ("<a/>".encode("utf-16")[:-1], "UTF-16", 1),
    ],
)
def test_a_refusal_names_its_cause_and_line(content, cause, line):
    with pytest.raises(DocumentError, match=cause) as refusal:
        read_xml(content)
    assert refusal.value.line == line


def test_a_doctype_in_a_comment_or_in_text_is_no_dtd():
    assert text_of(read_xml(b"<!-- <!DOCTYPE a> --><a><![CDATA[<!DOCTYPE html>]]></a>")) == "<!DOCTYPE html>"


@pytest.mark.parametrize("limit", [1, 200, 2000])
def test_nesting_is_limited(limit):
    assert read_xml(b"<a>" * limit + b"</a>" * limit, max_depth=limit).tag == "a"
    for depth in (limit + 1, 100_000):
        with pytest.raises(DocumentError, match=f"limit of {limit} levels"):
            read_xml(b"<a>" * depth + b"</a>" * depth, max_depth=limit)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_json_reads_the_same_however_it_was_saved(encoding):
    content = '\r\n{"Größe": "5 €"}\r\n'.encode(encoding)
    assert read_json(content) == {"Größe": "5 €"}
    assert read_text(content) == '\n{"Größe": "5 €"}\n'


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        (b" ", "empty", 1),
        (b'{\n"a": }', "not valid JSON", 2),
        (b"[NaN]", "NaN", 1),
        (b"[" * 200_000, "nested too deeply", 1),
        (b"9" * 10_000, "too many digits", 1),
    ],
    ids=["empty", "syntax", "nan", "deep", "digits"],
)
def test_bad_json_is_refused_with_its_cause(content, cause, line):
    with pytest.raises(DocumentError, match=cause) as refusal:
        read_json(content)
    assert refusal.value.line == line


@pytest.mark.parametrize("declared", ["iso8859_2", "cp1250", "mac_latin2"])
@pytest.mark.parametrize("before", ["", "\n"])
def test_a_code_page_is_honoured_under_any_name_that_python_knows(declared, before):
    assert (
        text_of(read_xml(f'{before}<?xml version="1.0" encoding="{declared}"?><a>Łódź</a>'.encode(declared))) == "Łódź"
    )


@pytest.mark.parametrize(
    ("declared", "text"), [("Shift_JIS", "注文\\n~"), ("windows-1258", "viê\u0323t"), ("ISO-2022-JP", "注文")]
)
@pytest.mark.parametrize("before", ["", "\n"])
def test_a_declared_code_page_gives_back_the_very_text_and_no_warning(declared, text, before):
    content = f'{before}<?xml version="1.0" encoding="{declared}"?><a>{text}</a>'.encode(declared)
    assert (text_of(read_xml(content)), check_encoding(content, is_xml=True)) == (text, None)


@pytest.mark.parametrize("text", ["é №5", "ÀÉÎ µm ÅÄÖ", "✓ ✓"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-32-be"])
def test_unicode_that_looks_odd_is_never_guessed_at(text, encoding):
    content = f'"{text}"'.encode(encoding)
    assert (read_json(content), check_encoding(content, is_xml=False)) == (text, None)


def test_a_stored_file_that_fits_no_code_page_still_reads_as_it_did():
    content = "<a>ťa Łódź</a>".encode("cp1250")
    assert text_of(read_xml(content)) == "\ufffda £ódŸ"
    with pytest.raises(DocumentError, match="encoding is unclear"):
        check_encoding(content, is_xml=True)
