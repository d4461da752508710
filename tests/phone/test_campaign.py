import io

import pytest

from rules.actions.gear import Gain
from tests.builders import BRANN


def choose_backup(phone, data):
    phone.open("/campaign")
    return phone.tap("Check the file", file=(io.BytesIO(data), "mine.zip"))


def test_history_undoes_redoes_and_pages(phone, kiosk, on_board):
    kiosk.by_phone(*(Gain(BRANN, coins=1) for _ in range(50)))
    phone.open("/history")
    phone.tap("Undo")
    assert on_board().coins == 49
    assert "Maud joins" not in phone.tap("Redo").text
    assert on_board().coins == 50
    assert "Maud joins" in phone.open(next(link for link in phone.page.links if "skip" in link)).text


def test_two_phones_settings_both_hold(scan, kiosk):
    one, other = scan(), scan()
    one.open("/campaign")
    other.open("/campaign")
    one.tap("Save the rules", cards="True")
    other.tap("Save the rules", march_miles="30")
    assert (kiosk.view.party.settings.cards, kiosk.view.party.settings.march_miles) == (True, 30)


@pytest.mark.parametrize(("paper", "width"), [("a4", b"MediaBox [0 0 595"), ("letter", b"MediaBox [0 0 612")])
def test_the_mat_comes_as_a_pdf(phone, paper, width):
    response = phone.client.get(f"/mat-{paper}.pdf")
    assert (response.mimetype, response.data[:4], width in response.data) == (
        "application/pdf",
        b"%PDF",
        True,
    )


def test_a_backup_is_counted_from_and_restored_after_a_question(phone, kiosk, on_board):
    assert "2 changes since the last backup" in phone.open("/campaign").text
    backup = phone.client.get("/backup").data
    assert "Nothing has happened since" in phone.open("/campaign").text
    kiosk.by_phone(Gain(BRANN, coins=5))
    assert "1 change since" in phone.open("/campaign").text
    assert "Restore this backup?" in choose_backup(phone, backup).text
    assert on_board().coins == 5
    assert "is kept on the kiosk" in phone.tap("Restore").text
    assert on_board().coins == 0


@pytest.mark.parametrize("kept", [0, 200])
def test_a_backup_cut_short_is_refused(phone, kiosk, kept):
    page = choose_backup(phone, phone.client.get("/backup").data[:kept])
    assert (page.status, '"mine.zip" is not a woundtable backup' in page.text, kiosk.entries) == (
        422,
        True,
        2,
    )
