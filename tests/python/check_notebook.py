"""The installed package, in a notebook that nbconvert runs. The stage `notebook` calls this."""

import base64
import re
import unittest

import nbformat
from media import png_size, probe
from nbconvert.preprocessors import ExecutePreprocessor
from program import ProgramTest

CELLS = (
    "import marey; scene = marey.Scene('scene.yaml')",
    "scene.frame(0.5)",
    "scene.set('duration', 300).clip()",
    "scene.set('system.links.1.mas', 2).check()",
)


class Notebook(ProgramTest):
    def test_a_frame_a_clip_a_bar_and_an_error_show_inline(self):
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
        runner = ExecutePreprocessor(allow_errors=True, timeout=600)
        runner.preprocess(notebook, {"metadata": {"path": str(self.folder)}})
        loading, frame, clip, fault = (cell.outputs for cell in notebook.cells)
        self.assertEqual(loading, [])
        picture = self.write("a.png", base64.b64decode(frame[-1].data["image/png"]))
        self.assertEqual(png_size(picture), (160, 96))
        self.assertEqual([out.output_type for out in clip], ["display_data", "execute_result"])
        encoded = re.search('base64,([^"]+)', clip[-1].data["text/html"])[1]
        self.assertEqual(probe(self.write("a.mp4", base64.b64decode(encoded)))["frames"], 3000)
        self.assertEqual(fault[-1].ename, "BadInput")
        self.assertIn('"mass"', fault[-1].evalue)


if __name__ == "__main__":
    unittest.main()
