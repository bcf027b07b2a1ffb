import pathlib
import re
import shutil

HERE = pathlib.Path(__file__).parent


def test_the_examples_of_the_manual_run():
    for folder in ["multiagent", "reinforcement"]:
        shutil.copytree(HERE / "project", folder)
    for page in [
        HERE.parent / "README.md",
        *(HERE.parent.parent / "docs" / name for name in ["python.md", "start.md"]),
    ]:
        examples = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        assert examples
        names = {"__name__": "manual"}
        for example in examples:
            exec(example, names)  # noqa: S102
    assert pathlib.Path("mine.gif").read_bytes().startswith(b"GIF")
