"""Fails if the manual shows output that its examples do not print. Usage: check_manual_output.py FILE_WITH_OUTPUT"""

import re
import sys
from pathlib import Path

printed = Path(sys.argv[1]).read_text()
shown = [
    (page, block)
    for page in [Path("README.md"), *Path("docs").glob("*.md")]
    for block in re.findall(r"^```text\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
]
wrong = [f"{page} shows:\n{block}" for page, block in shown if block not in printed]
if wrong or not shown:
    sys.exit("\n".join(wrong) or "The manual shows no output.")
print(f"The examples print all {len(shown)} outputs that the manual shows.")
