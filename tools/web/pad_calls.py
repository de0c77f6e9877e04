#!/usr/bin/env python3
"""usage: tools/web/pad_calls.py LINKED.wasm MENDED.wasm

WebKit's interpreter (seen in WebKitGTK 2.50) takes an indirect call to be at the instruction after
it. If the call is the last one in a `try`, what it throws is therefore not caught there. So this
puts a `nop` after every such call.

The linker writes the call's type and table as five bytes each. Four are enough for the table, so
nothing else has to move.
"""

import re
import sys
from pathlib import Path

INDIRECT_CALL = re.compile(rb"(\x11[\x80-\xff]{2}\x80\x80\x00\x80\x80\x80)\x80\x00")

mended, calls = INDIRECT_CALL.subn(lambda call: call[1] + b"\x00\x01", Path(sys.argv[1]).read_bytes())
if calls == 0:
    sys.exit(f"{sys.argv[1]} has no calls of the form that is mended for Safari: has it been optimised?")
Path(sys.argv[2]).write_bytes(mended)
