import pytest


@pytest.fixture
def drawn(cli, tmp_path):
    """Run a `draw` command that must succeed, and give its file. `answer` is replayed."""

    def draw(line, ending="svg", answer=None):
        path = tmp_path / f"picture.{ending}"
        replay = () if answer is None else ("--replay", "-")
        assert cli(line, *replay, "-o", path, stdin=answer or "") == (0, "", "")
        return path

    return draw
