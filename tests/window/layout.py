"""What is wrong with a screen's layout, judged from the probe's snapshot."""

from itertools import combinations

TOUCH = 60


def label(item):
    return item["name"] or " / ".join(text["text"] for text in item["texts"]) or item["kind"]


def inside(rect, outer, slack=1.5):
    return all(rect[n] >= outer[n] - slack and rect[n + 2] <= outer[n + 2] + slack for n in (0, 1))


def _visible_part(rect, view):
    if view is None:
        return rect
    return [*map(max, rect[:2], view[:2]), *map(min, rect[2:], view[2:])]


def _overlap(one, other):
    left, top, right, bottom = _visible_part(one, other)
    return right - left > 2 and bottom - top > 2


def faults(snapshot, may_shorten=()):
    """Only texts that hold one of `may_shorten` may end in an ellipsis."""
    window = [0, 0, *snapshot["size"]]
    least = TOUCH * snapshot["scale"] - 1.5
    found, texts, controls = [], [], []
    for item in snapshot["items"]:
        if item["layer"] != "front":
            continue
        view, rect = item["view"], item["rect"]
        bounds = window if view is None else [view[0], -1e9, view[2], 1e9]
        if not inside(rect, bounds) or (view and not inside(view, window)):
            found.append(f"off screen: {label(item)}")
        if item["control"]:
            controls.append((label(item), _visible_part(rect, view)))
            if min(rect[2] - rect[0], rect[3] - rect[1]) < least:
                found.append(f"too small to tap: {label(item)}")
        for text in item["texts"]:
            texts.append((text["text"], _visible_part(text["rect"], view)))
            if text["spills"] or not inside(text["rect"], bounds):
                found.append(f"clipped: {text['text']}")
            if text["shortened"] and not any(part in text["text"] for part in may_shorten):
                found.append(f"shortened: {text['text']}")
    for group in (texts, controls):
        for (one, here), (other, there) in combinations(group, 2):
            if _overlap(here, there):
                found.append(f"overlap: {one} and {other}")
    return found
