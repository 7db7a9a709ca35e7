"""The widget for each kind of panel, and the sheet for each kind of form."""

from collections.abc import Callable
from typing import Any

from companion.view import Ask, CardsPanel, Form, Menu, Panel
from ui.touch.play.cards import CardsWidget
from ui.touch.play.forms import open_ask, open_menu
from ui.touch.play.parts import Actions, PanelWidget

PANELS: dict[type[Panel], type[PanelWidget]] = {
    CardsPanel: CardsWidget,
}

FORMS: dict[type[Form], Callable[[Actions, Any], object]] = {
    Ask: open_ask,
    Menu: open_menu,
}
