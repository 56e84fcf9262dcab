import mazewalk as mw
from mazewalk.formats.table import FORMATS

ART = "+-+-+\n|   |\n+-+ +\n|   |\n+-+-+\n"


def test_convert_in_a_pipe_keeps_notes_apart(cli):
    result = cli("convert", "-", "--to", "grid", input=ART)
    assert result.stdout == "#####\n#S..#\n###.#\n#..G#\n#####\n"
    assert "became tile" in result.stderr


def test_convert_to_two_wall_files(cli, tmp_path):
    east, south = tmp_path / "east.txt", tmp_path / "south.txt"
    assert cli("convert", "-", "-o", east, "--south-out", south, input=ART).exit_code == 0
    assert mw.load(east, south=south) == mw.loads(ART)


def test_bad_input_gets_status_2_and_its_line(cli):
    result = cli("convert", "-", input="3\n0 0 0\n0 0\n0 0 0\n")
    assert result.exit_code == 2
    assert "standard input, line 3: expected 3 values, found 2" in result.stderr


def test_formats_lists_every_format(cli):
    assert [line.split()[0] for line in cli("formats").stdout.splitlines()[1:]] == list(FORMATS)


def test_corridors_can_be_widened(cli):
    result = cli("convert", "-", "--corridor-width", 2, "--to", "grid", input="1 2\n0 1\n\n1 1\n")
    assert result.stdout.split() == ["#######", "#S..G.#", "#.....#", "#######"]
