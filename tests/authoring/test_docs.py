"""The pages for rule authors say what the code does."""

import re
import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    """Each fenced block's language, the file that it is to be saved as, and its text."""
    text = (DOCS / page).read_text("utf-8")
    return re.findall(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_generated_pages_are_up_to_date():
    for path, text in runpy.run_path(DOCS / "generate.py")["pages"]().items():
        assert path.read_text("utf-8") == text, "run: python docs/generate.py"


def test_the_tutorial_leads_from_an_empty_folder_to_a_wheel(shell):
    output = ""
    for language, file, text in blocks("tutorial.md"):
        if file:
            (shell.folder / file).write_text(text, "utf-8")
        elif language == "sh":
            output += shell(f"{text}pwd")
            shell.folder = Path(output.splitlines()[-1])
        elif language == "toml":
            assert text in (shell.folder / "pyproject.toml").read_text("utf-8")
        else:
            assert text.strip() in output
    assert "native engine" in output
    assert "3 passed" in output
    assert list((shell.folder / "dist").glob("lrc_robin_hood-0.1.0-*.whl"))


def test_the_manuals_rule_passes_the_manuals_tests(tmp_path):
    module = tmp_path / "refund.py"
    module.write_text("\n".join(text for _, _, text in blocks("writing-rules.md")), "utf-8")
    names = runpy.run_path(module, run_name="refund")
    names["test_a_lucky_roller_gets_a_token_back"]()
    names["test_contracts"]()
