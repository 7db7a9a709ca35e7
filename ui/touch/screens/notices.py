"""A fault and its fix, as every screen shows them."""

from ui.touch import theme
from ui.touch.widgets import Column, Paragraph


def notice_panel(title: str, fix: str) -> Column:
    heading = Paragraph(title, theme.BODY, theme.GOLD, "strong")
    remedy = Paragraph(fix, theme.SMALL + 2)
    return Column(heading, remedy, gap=4, pad=(16, 12), fill=theme.PANEL, hug=True)
