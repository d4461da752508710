from kiosk.store import Campaign


def test_the_exit_follows_the_faults(woundtable, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.doctor.system.disk_warning", lambda _: None)
    assert woundtable("doctor", "storage", "--data", tmp_path).code == 0
    result = woundtable("doctor", "storage", "display", "--data", tmp_path)
    assert result.code == 1
    assert [line.split()[:2] for line in result.out.splitlines()] == [["ok", "storage"], ["FAULT", "display"]]


def test_beside_the_kiosk_it_says_who_has_the_devices(woundtable, tmp_path):
    with Campaign(tmp_path):
        result = woundtable("doctor", "storage", "camera", "--data", tmp_path)
    assert result.code == 1 and "storage" in result.out
    assert "The kiosk is running" in result.err and "sudo systemctl start woundtable" in result.err
