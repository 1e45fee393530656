"""Every verb that writes a file does so wholly or not at all, and exits with 1 if it cannot."""

import resource
import subprocess

from command_case import COMMAND, ROOT, CommandCase

WRITERS = [
    ["run", "wrecking-ball", "--steps", "0", "--save"],
    ["run", "wrecking-ball", "--steps", "0", "--export"],
    ["render", "wrecking-ball", "-o"],
    ["import", str(ROOT / "examples/level.tmx"), "-o"],
]


class Writing(CommandCase):
    def test_a_missing_folder_is_a_failure(self) -> None:
        # `run` looks for the folder before it starts, and calls a missing one a bad argument.
        for words in (words for words in WRITERS if words[0] != "run"):
            with self.subTest(words):
                done = self.call(*words, "missing/out.svg")
                self.assertEqual(done.returncode, 1)
                self.assertIn("missing/out.svg: cannot write", done.stderr)

    def test_a_size_limit_leaves_only_the_old_file(self) -> None:
        old = self.folder / "out.svg"
        old.write_text("old")
        for words in WRITERS:
            with self.subTest(words):
                done = subprocess.run(
                    [COMMAND, *words, old],
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
                    capture_output=True,
                    text=True,
                    timeout=300,
                    check=False,
                )
                self.assertEqual(done.returncode, 1)
                self.assertIn("out.svg: cannot write: File too large", done.stderr)
                self.assertEqual((list(self.folder.iterdir()), old.read_text()), ([old], "old"))
