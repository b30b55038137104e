"""Runs `tour.ipynb` in a real kernel."""

import html
import unittest

import nbclient
import nbformat


class Notebook(unittest.TestCase):
    def test_it_shows_the_report_and_frames(self):
        notebook = nbformat.read("tour.ipynb", as_version=4)
        nbclient.NotebookClient(notebook, timeout=120).execute()
        _, imported, ran, standings, games = (cell.outputs for cell in notebook.cells)
        self.assertEqual([(it.name, it.text[-7:]) for it in imported], [("stdout", "choose\n")])
        bar, shown = ran
        self.assertEqual(bar.data, {"text/plain": ""})
        self.assertIn("200 games", shown.data["text/plain"])
        self.assertTrue(shown.data["text/html"].startswith("<iframe"))
        self.assertIn('<head><base href="about:srcdoc">', html.unescape(shown.data["text/html"]))
        self.assertRegex(standings[0].data["text/plain"], r"0 +bot +200 +(0\.9|1\.0)")
        self.assertRegex(games[0].data["text/plain"], r"bot +(1[89]\d|200)")
