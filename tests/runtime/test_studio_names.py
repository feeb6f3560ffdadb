"""The studio renames nodes in the browser, so it must know the same fields and names as the compiler."""

import re
from pathlib import Path

from jurat.runtime import plans

SOURCE = (Path(__file__).parents[2] / "console/src/views/studio/renames.ts").read_text()


def words_of(constant):
    return set(re.findall(r"\w+", re.search(rf"const {constant} = [\[`](.*?)[\]`]", SOURCE, re.DOTALL)[1]))


def test_the_studio_knows_the_template_fields_and_the_reserved_names():
    assert words_of("TEMPLATES") == plans._TEMPLATES
    assert words_of("RESERVED") >= plans._RESERVED
    assert words_of("OUTCOMES") == {*plans.EXCEPTIONS, "else"}
