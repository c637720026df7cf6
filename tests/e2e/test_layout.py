"""The guards on what is stored, and on which layer may include which."""

import shutil
import subprocess

from driver import BIN, ROOT

GENERATE = BIN.parent / "schemas" / "satchel_generate"


def test_the_stored_layout_can_grow_but_not_change(tmp_path):
    for name in ("schemas", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    layout = tmp_path / "schemas" / "stored-layout.txt"
    current = layout.read_text()
    stack = next(line for line in current.splitlines() if line.startswith("items.stack "))

    def generate_over(text):
        layout.write_text(text)
        return subprocess.run([GENERATE, tmp_path], capture_output=True, text=True)

    assert generate_over(current.replace(stack + "\n", "")).returncode == 0
    assert layout.read_text() == current
    for old, new in (("= 99", "= 64"), ("field 4", "field 5"), ("integer", "number")):
        earlier = stack.replace(old, new)
        refusal = generate_over(current.replace(stack, earlier))
        assert refusal.returncode == 1 and earlier in refusal.stdout and earlier in layout.read_text()


def test_an_include_from_a_layer_that_is_not_linked_is_refused(tmp_path):
    (tmp_path / "rule.cpp").write_text('#include "base/error.h"\n#include "store/history.h"\n')

    def check(allowed):
        return subprocess.run(["cmake", f"-DFOLDER={tmp_path}", f"-DALLOWED={allowed}", "-P",
                               ROOT / "cmake" / "check_includes.cmake"], capture_output=True, text=True)

    assert check("base|store").returncode == 0
    refusal = check("base|model")
    assert refusal.returncode == 1 and "store/history.h" in refusal.stderr
