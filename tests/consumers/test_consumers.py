"""Programs outside the checkout can use carom in each documented way. CAROM_BUILD names a finished build."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OPTIONAL_PACKAGES = ["CLI11", "GTest", "pugixml", "ZLIB", "zstd", "PkgConfig", "GIF", "SDL2", "Python3", "box2d"]
WITHOUT_OPTIONAL_PACKAGES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in OPTIONAL_PACKAGES]


class Consumer(unittest.TestCase):
    """Each test starts in an empty folder with a copy of the programs."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(HERE, self.folder, dirs_exist_ok=True)
        shutil.copy(ROOT / "examples/kill_zone.c", self.folder)

    def attempt(self, *command: object, **environment: str) -> subprocess.CompletedProcess[str]:
        words = [str(word) for word in command]
        return subprocess.run(
            words, cwd=self.folder, env=os.environ | environment, capture_output=True, text=True, check=False
        )

    def call(self, *command: object, **environment: str) -> str:
        done = self.attempt(*command, **environment)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def build(self, project: str, *options: str) -> None:
        self.call("cmake", "-S", project, "-B", "build", "-G", "Ninja", *options)
        self.call("cmake", "--build", "build")


class Installed(Consumer):
    def setUp(self) -> None:
        super().setUp()
        self.call("cmake", "--install", os.environ["CAROM_BUILD"], "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")

    def flags(self, package: str) -> list[str]:
        search_path = str(next(self.prefix.rglob("pkgconfig")))
        return shlex.split(self.call("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=search_path))

    def test_find_package_needs_nothing_else(self) -> None:
        self.build("installed", f"-DCMAKE_PREFIX_PATH={self.prefix}", *WITHOUT_OPTIONAL_PACKAGES)
        self.call("build/game")
        self.assertIn("-ffp-contract=off", (self.folder / "build/build.ninja").read_text())

    def test_find_package_with_components(self) -> None:
        self.build("installed", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCOMPONENTS=scene;import")
        self.call("build/level", "level.tmx")

    def test_find_package_names_a_missing_component(self) -> None:
        options = [f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCOMPONENTS=fluids"]
        done = self.attempt("cmake", "-S", "installed", "-B", "build", *options)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn('no component "fluids"', done.stderr)

    def test_find_package_switches_a_cocos2dx_game(self) -> None:
        shutil.copytree(ROOT / "tests/cocos/stand_in", self.folder / "cocos/stand_in")
        self.build("cocos", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCMAKE_UNITY_BUILD=ON")
        self.call("build/game")

    def test_pkg_config_without_exceptions(self) -> None:
        self.assertIn("-ffp-contract=off", self.flags("carom"))
        self.call("g++", "-std=c++20", "-fno-exceptions", "-fno-rtti", "game.cpp", "-o", "game", *self.flags("carom"))
        self.call("./game")

    def test_pkg_config_with_the_importers(self) -> None:
        self.call("g++", "-std=c++20", "level.cpp", "-o", "level", *self.flags("carom-import"))
        self.call("./level", "level.tmx")

    def assert_kill_zone_works(self, program: str) -> None:
        *removals, summary = self.call(program).splitlines()
        thrown, removed, left = map(int, re.findall(r"\d+", summary))
        self.assertEqual((thrown, removed + left), (34, 34))  # One every 0.3 s, for 10 s.
        self.assertGreater(removed, 0)
        self.assertEqual(len(set(removals)), removed)

    def test_pkg_config_lets_a_c_compiler_link_the_static_library(self) -> None:
        self.assertEqual([path.name for path in self.prefix.rglob("libcarom.*")], ["libcarom.a"])
        self.call("gcc", "-std=c99", "-pedantic-errors", "kill_zone.c", "-o", "game", *self.flags("carom"))
        self.assert_kill_zone_works("./game")

    def test_find_package_from_c(self) -> None:
        self.build("c", f"-DCMAKE_PREFIX_PATH={self.prefix}", *WITHOUT_OPTIONAL_PACKAGES)
        self.assert_kill_zone_works("build/game")

    def test_each_header_stands_alone(self) -> None:
        headers = sorted((self.prefix / "include/carom").iterdir())
        self.assertEqual([path.name for path in headers], sorted(os.listdir(ROOT / "include/carom")))
        self.call("g++", "-std=c++20", "-fsyntax-only", "-fno-exceptions", f"-I{self.prefix}/include", *headers)


class Packaged(Consumer):
    def test_the_tarball_and_the_deb_hold_a_working_command(self) -> None:
        self.call("cpack", "--config", Path(os.environ["CAROM_BUILD"], "CPackConfig.cmake"), "-B", self.folder)
        (tarball,) = self.folder.glob("carom-*.tar.gz")
        (deb,) = self.folder.glob("carom_*.deb")
        self.call("tar", "xf", tarball)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.assertIn("libstdc++6", self.call("dpkg-deb", "--field", deb, "Depends"))
        for prefix in (self.folder / tarball.name.removesuffix(".tar.gz"), self.folder / "root/usr"):
            self.assertIn("wrecking-ball", self.call(prefix / "bin/carom", "demo"))
            self.assertTrue((prefix / "include/carom/carom.hpp").is_file())
            self.assertTrue((prefix / "share/carom/scene.schema.json").is_file())


class Fetched(Consumer):
    def test_fetch_content_needs_nothing_else(self) -> None:
        # The repository is made from the files as they are now, committed or not.
        repository = self.folder / "carom"
        shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".git", "build", "js"))
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", "--all")
        self.call(*git, "commit", "--no-gpg-sign", "--message=carom")

        self.build("fetched", f"-DURL={repository.as_uri()}", *WITHOUT_OPTIONAL_PACKAGES)
        self.call("build/game")
        self.assertEqual([path.name for path in self.folder.glob("build/**/*.a")], ["libcarom.a"])
        self.call("ctest", "--test-dir", "build", "--no-tests=error", "--output-on-failure")
