import re
import shutil

import pytest

from voxcog.device.reports import alphabets
from voxcog.device.reports.pdf import WIDTH_PT

pytestmark = pytest.mark.skipif(not shutil.which("fc-match"), reason="fontconfig is not installed")


@pytest.mark.parametrize("name", ["Константинопольская " * 5, "Щ" * 100])
def test_a_long_name_is_drawn_in_pieces_that_each_fit_the_paper(name):
    widths = [float(one) for one in re.findall(r'width="([\d.]+)"', alphabets.markup(name, 13))]
    assert max(widths) < WIDTH_PT < sum(widths)


def test_a_name_whose_dot_its_font_lacks_is_drawn_in_parts(monkeypatch):
    """As with Droid Sans Fallback, which has Chinese and no Western letters."""
    real = alphabets._fontconfig
    monkeypatch.setattr(alphabets, "_fontconfig", lambda tool, want: "" if "b7" in want else real(tool, want))
    assert re.fullmatch("<img [^>]*/>·<img [^>]*/> Lee", alphabets.markup("Иван·Иванов Lee", 10))
