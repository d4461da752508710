import pytest


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["statu"], "statu"),
        (["status", "--jsno"], "--jsno"),
        (["status", "--data", __file__], "is a file"),
        (["play"], "script"),
        (["play", "missing.txt"], "missing.txt: No such file or directory."),
        (["play", __file__, "--size", "big"], "--size big"),
        (["play", __file__, "--size", "99999x1"], "--size 99999x1"),
        (["run", "--phone", "8080"], "--phone 8080"),
        (["run", "--phone", "127.0.0.1:99999"], "HOST:PORT"),
        (["run", "--keyboard", "--phone", "off", "--camera", "missing.avi"], "missing.avi"),
        (["run", "--mock", "--phone", "off"], "no screen to fill"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(woundtable, arguments, cause):
    result = woundtable(*arguments)
    assert (result.code > 0, result.out, len(result.err.splitlines())) == (True, "", 1)
    assert cause in result.err


def test_no_arguments_lists_the_commands(woundtable):
    result = woundtable()
    assert result.code == 0
    for command in ("run", "demo", "mat", "read", "import", "status", "play", "backup", "restore", "doctor"):
        assert f"\n  {command} " in result.out
