"""The board, where everything starts and ends."""

from dataclasses import dataclass

from kiosk.flow.character_menu import character_menu, guest_menu
from kiosk.flow.controls import Question
from kiosk.flow.mode import Arrows, Chore, Done, Key, Keys, Logged, Mode, Next, Table, Who, turned
from kiosk.flow.pages import PhoneCodes
from kiosk.flow.party_menu import party_menu
from kiosk.flow.view import BoardView, Healed, Line, Seat, Tone
from kiosk.flow.wound import down


@dataclass(frozen=True)
class Board(Mode):
    selected: Who | None = None  # the first place, if this one is not on the board
    news: Line | None = None
    healed: tuple[Healed, ...] = ()

    def view(self, table: Table) -> BoardView:
        phone = None if table.party.active else PhoneCodes().view(table)
        return BoardView(self._who(table), self.news, self.healed, phone)

    def keys(self, table: Table) -> Keys:
        who, newest = self._who(table), table.newest
        return Keys(
            arrows=Arrows("Choose", lambda step: Board(turned(_seats(table), who, step))),
            ok=_menu_key(table, who),
            back=Key("Undo", lambda: _undo_question(newest)) if newest else None,
            red=Key(f"{table.name(who)} is down to 0 HP", lambda: down(table, who))
            if _can_drop(table, who)
            else None,
        )

    def _who(self, table: Table) -> Who:
        seats = _seats(table)
        return self.selected if self.selected is not None and self.selected in seats else seats[0]


def _seats(table: Table) -> list[Who]:
    return [*(character.id for character in table.party.active), *Seat]


def _can_drop(table: Table, who: Who) -> bool:
    if not (table.party.settings.wounds or table.party.settings.cards):
        return False
    return table.party.character(who).alive if isinstance(who, int) else who is Seat.GUEST


def _menu_key(table: Table, who: Who) -> Key | None:
    if isinstance(who, int):
        return Key("Actions", lambda: character_menu(table, who))
    if who is Seat.PARTY:
        return Key("Party menu", party_menu)
    return Key("Guest’s rolls", guest_menu) if _can_drop(table, who) else None


def _undo_question(entry: Logged, *warnings: Line) -> Question:
    def yes(table: Table) -> Next:
        if table.newest is None:
            return Done(news=Line("A phone has already undone it."))
        if table.newest != entry:
            return _undo_question(table.newest, Line("A phone has changed what came last.", Tone.WARNING))
        return Done(Chore.UNDO, news=Line(f"Undone: {entry.text}"))

    return Question("Undo this?", (Line(entry.text), *warnings), yes)
