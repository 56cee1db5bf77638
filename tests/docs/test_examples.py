import re

from engine.storage.home import INSTALLED_AT
from tests.field import Field


def test_the_scenario_guides_script_works():
    guide = (INSTALLED_AT / "docs" / "scenarios.md").read_text("utf-8")
    script = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], script)
    field = Field(modules=[script["fog"]])
    unit = field.add("south", "Halberdiers", models=10, at=(30, 10))
    field.begin("start", "moves", dice=[5])
    assert field.texts() == ["Fog comes down"]
    assert field.offer("move", unit).ask.walk_left == 3
