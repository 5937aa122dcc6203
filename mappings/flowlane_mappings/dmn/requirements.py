"""Walks over requirement graphs. They keep their own stack, since a chain may be longer than Python's."""

from collections.abc import Callable, Iterable, Iterator, Mapping


def in_order_of_need(start: str, needs: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """`start` and all that it needs, directly or not: each once, and after its own needs."""
    seen = {start}
    path = [(start, iter(needs(start)))]
    while path:
        for needed in path[-1][1]:
            if needed not in seen:
                seen.add(needed)
                path.append((needed, iter(needs(needed))))
                break
        else:
            yield path.pop()[0]


def closing_requirements(needs: Mapping[str, Iterable[str]]) -> Iterator[tuple[str, str]]:
    """The requirements (who, whom) that close a cycle. Without them the graph has none."""
    finished: set[str] = set()
    for start in needs:
        if start in finished:
            continue
        path = [(start, iter(needs[start]))]
        on_path = {start}
        while path:
            current, remaining = path[-1]
            for needed in remaining:
                if needed in on_path:
                    yield current, needed
                elif needed not in finished:
                    on_path.add(needed)
                    path.append((needed, iter(needs[needed])))
                    break
            else:
                path.pop()
                on_path.remove(current)
                finished.add(current)
