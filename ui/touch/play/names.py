"""Players' names in small spaces."""

from ui.touch import theme, typeset


def fitting_name(name: str, width: float, lines: int = 1) -> str:
    """The whole name if it fits at the least type size, else with initials, else its first word."""
    first, *rest = name.replace("-", "- ").split() or [name]
    initials = "".join(word[0] for word in rest if word[0].isalnum())
    first = first.rstrip("-") or first
    for candidate in (name, f"{first} {initials}".strip()):
        block = typeset.flow(candidate, theme.LEAST, "strong", width)
        if len(block.lines) <= lines and " ".join(block.lines) == typeset.printable(candidate):
            return candidate
    return first
