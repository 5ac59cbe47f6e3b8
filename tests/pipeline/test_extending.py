"""The two recipes of docs/architecture.md, followed to the letter in a copy of the project."""

import re

from harness import ROOT, TINY, Folder, copy_of_project, edit, points


def test_a_new_family_and_a_new_figure_reach_the_page(tmp_path, open_report):
    package = copy_of_project(tmp_path) / "workflow/overfitlab"
    text = (ROOT / "docs/architecture.md").read_text()
    module, line, declaration, drawing = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    (package / "models/neighbours.py").write_text(module)
    edit(package / "models/contest.py", 'Boosting",\n', f'Boosting",\n{line}')
    end = "    if design.shape.image:\n"
    edit(package / "studies/variants.py", end, f"    {declaration}{end}")
    edit(package / "report/figures/comparisons.py", "def gains(", f"{drawing}def gains(")

    folder = Folder(tmp_path, tmp_path, "points", **TINY | {"families": ["linear", "neighbours"]})
    points().to_csv(tmp_path / "points.csv", index=False)
    folder.run()
    scores = folder.table("headline").set_index("method")
    assert scores["estimate"]["neighbours"] > scores["estimate"]["constant"] + 20
    page = open_report(folder)
    assert "a vote of neighbours" in page.text_content("#estimate ~ details")
    assert page.locator("#figure-costs-at-the-end img").count() == 1
