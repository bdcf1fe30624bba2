import os

import pytest

from achievements_pipeline.cli.output import print_table


@pytest.mark.parametrize("terminal", [{"COLUMNS": "20"}, {"TERM": "dumb", "FORCE_COLOR": "1"}], ids=str)
def test_a_table_aligns_wide_letters_and_numbers_and_shows_text_as_it_is(capsys, terminal):
    os.environ.update(terminal)
    long = "x" * 300
    rows = [("李雷", 1200, None), ("[bold]Ada[/] :smile:", 7, long), ("a\x1b[31m\nb", None, "")]

    print_table(("Member", "Grants", "Note"), rows, indent=2)

    assert capsys.readouterr().out.splitlines() == [
        "  Member                Grants  Note",
        "  李雷                   1,200",
        f"  [bold]Ada[/] :smile:       7  {long}",
        "  a b",
    ]


def test_a_table_with_no_rows_is_its_headings(capsys):
    print_table(("Read from", "Rows"), [])
    assert capsys.readouterr().out == "Read from  Rows\n"
