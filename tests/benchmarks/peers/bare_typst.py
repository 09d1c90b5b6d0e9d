"""The least that turns the plain workbook into cards: no checking, no fitting. Usage: WORKBOOK PDF"""

import json
import sys

import openpyxl
import typst

SOURCE = b"""
#set page(paper: "a4", margin: (x: 10.5mm, y: 16mm))
#set text(size: 9pt)
#grid(columns: (63mm,) * 3, rows: 88mm, stroke: 0.3pt, inset: 4mm,
  ..json(bytes(sys.inputs.rows)).map(((name, stats, words)) => [
    #text(14pt, weight: "bold", name)

    #emph(stats)

    #words
  ]))
"""

rows = list(openpyxl.load_workbook(sys.argv[1], read_only=True).active.values)[1:]
typst.compile(SOURCE, sys.argv[2], sys_inputs={"rows": json.dumps(rows)}, ignore_system_fonts=True)
