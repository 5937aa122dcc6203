"""Where Java's patterns differ from Python's."""

import pytest

from flowlane import feel


@pytest.mark.parametrize(
    ("pattern", "flags", "text", "expected"),
    [
        (r"\d", "", "٣", False),
        (r"\w", "", "é", False),
        (r"(?U)\w", "", "é", True),
        (r"\s", "", "\u00a0", False),
        (r"\h", "", "\u00a0", True),
        (r"^\p{L}+$", "", "Größe", True),
        (r"\p{Alpha}", "", "é", False),
        (r"\p{IsGreek}", "", "λ", True),
        (r"[a-z&&[^aeiou]]", "", "e", False),
        (r"^[+--]$", "", ",", True),
        (r"[[:digit:]]", "", "1", False),
        (r"^\Qa.b*\E$", "", "a.b*", True),
        (r"(?<twice>a)\k<twice>\1", "", "aaa", True),
        (r"a.b", "", "a\rb", False),
        (r"a.b", "s", "a\rb", True),
        (r"a$", "", "a\r\n", True),
        (r"a\z", "", "a\n", False),
        (r"^b$", "m", "a\rb\rc", True),
        (r"[b-d]x", "i", "CX", True),
        ("é", "i", "É", False),
        ("(?iu)é", "", "É", True),
        ("(a(?i)b)c", "", "aBC", False),
        ("a b # why\n c", "x", "abc", True),
        (r"\x{1F389}\uD83C\uDF89\cJ\0101\N{DIGIT ONE}", "", "🎉🎉\nA1", True),
        (r"\bcat\B", "", "cats", True),
        *((invalid, "", "a", None) for invalid in ["(", "a)", "[a", "*", "a{", "[z-a]", r"\y", r"\p{Nope}", "\\"]),
        *((extension, "", "a", None) for extension in ["(?R)", "(?P<n>a)", "(?:a){e<=1}", "(*FAIL)", "(?#c)a"]),
    ],
)
def test_matches(pattern: str, flags: str, text: str, expected: bool | None) -> None:
    assert feel.evaluate("matches(t, p, f)", {"t": text, "p": pattern, "f": flags}) is expected


@pytest.mark.parametrize(
    ("pattern", "replacement", "expected"),
    [
        ("(b)", "$10", "ab0c"),
        ("(?<mid>b)", "${mid}${mid}", "abbc"),
        ("b", r"\$1\\", "a$1\\c"),
        ("b", "$1", None),
        ("b", "$", None),
        ("x", "$", "abc"),
        ("|b", "-", "-a-b-c-"),
        ("^.", "-", "-bc"),
        ("(?<=[ab]).", "-", "a--"),
    ],
)
def test_replace(pattern: str, replacement: str, expected: str | None) -> None:
    assert feel.evaluate('replace("abc", p, r)', {"p": pattern, "r": replacement}) == expected


def test_split_keeps_empty_parts_and_leaves_groups_out() -> None:
    assert feel.evaluate('[split(",a,,", "(,)"), split("ab", ""), split("", ",")]') == [
        ["", "a", "", ""],
        ["a", "b", ""],
        [""],
    ]
