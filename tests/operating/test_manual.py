from pathlib import Path

from bot.settings import PREFIX, Settings


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "operating.md").read_text(encoding="utf-8")
    names = [field.validation_alias or PREFIX + name.upper() for name, field in Settings.model_fields.items()]
    assert [name for name in names if f"`{name}`" not in manual] == []
