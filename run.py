"""Runs Adrenatray from a clone, installing what it needs into .venv.

python run.py demo                 any arguments go to `adrenatray`
python run.py test [PYTEST ARGS]   the tests
python run.py test --quick         the rules and the manual alone, in about a minute
python run.py check                ruff, djLint, mypy and the layer rules
python run.py benchmark [PART...]  the measured figures
python run.py translate [CODE...]  updates the catalogues of languages, and starts any that is named
python run.py package              a folder in dist/ that runs on this kind of system without Python
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
TOOLS = ROOT / ".tools"
DEBIAN = {
    "chromium": "chromium",
    "chromium-headless-shell": "chromium-headless-shell",
    "dbus-daemon": "dbus-daemon",
    "openscad": "openscad",
    "node": "nodejs",
    "npm": "npm",
    "firefox-esr": "firefox-esr",
}
ONLY_FOR_SPEED = ["chromium-headless-shell"]
STUBS = {"m5dial": "micropython-esp32-esp32-generic-s3-stubs", "pico": "micropython-rp2-rpi-pico-w-stubs"}
FOUNDRY_CHECKERS = {"@league-of-foundry-developers/foundry-vtt-types": "13.345.1", "typescript": "5.9"}
CHECKED = ["app", "core", "firmware_bridge", "vision", "web"]
SHIPPED = [*CHECKED, "hardware", "docs", "integrations"]
QUICK_TESTS = ["tests/core", "--ignore=tests/core/test_random_play.py", "tests/test_docs.py", "tests/test_templates.py"]
EXTRAS = {"test": "[dev]", "check": "[dev]", "benchmark": "[dev,benchmark]", "package": "[package]", "translate": ""}
HELP = {"-h", "--help"}
WITHOUT_OPTIONS = ["check", "package", "translate"]
WISHED = ["heic", "m5dial", "quick"]  # extras
HARD_TO_BUILD = "av,onnxruntime,pi-heif"
NEWEST_CHECKED = (3, 15)
NOT_PACKAGED = [
    "adrenatray.vision.training",
    "av",  # its wheels hold codecs that are under the GPL
    "esptool",
    "mypy",
    "pillow_heif",
    "pytest",
    "setuptools",
    "tkinter",
    "torch",
]


def run(*command: object, cwd: Path | None = None) -> int:
    process = subprocess.Popen([str(part) for part in command], cwd=cwd)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # it got the same Ctrl-C, and is stopping
            continue


def pip(*args: object, may_fail: bool = False) -> bool:
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    errors = subprocess.DEVNULL if may_fail else None
    return not subprocess.run([*command, *map(str, args)], stdout=sys.stderr, stderr=errors).returncode


def stamp(extra: str) -> Path:
    return BIN.parent / f"installed{extra}"


def fingerprint() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + sys.version.encode()).hexdigest()


def is_installed(extra: str) -> bool:
    return stamp(extra).exists() and stamp(extra).read_text() == fingerprint()


def install(extra: str) -> None:
    import tomllib  # not before main has checked Python's version

    if is_installed(extra):
        return
    print("Installing into .venv; this happens once, and takes a few minutes.", file=sys.stderr)
    venv.create(BIN.parent, with_pip=True, clear=is_of_another_python(), symlinks=os.name != "nt")
    needed, wished = requirements(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"], extra)
    if not (pip(*needed) and pip("--no-deps", "--editable", ROOT)):
        sys.exit(f"Installing failed: see pip's message above. {advice()}")
    for requirement in wished:
        pip(f"--only-binary={HARD_TO_BUILD}", requirement, may_fail=True)
    stamp(extra).write_text(fingerprint())
    stamp("").write_text(fingerprint())  # every extra includes the program itself


def is_of_another_python() -> bool:
    """Such a .venv must be emptied, or it would keep its link to that Python and the libraries built for it."""
    config = BIN.parent / "pyvenv.cfg"
    if not config.exists():
        return False
    made_by = re.search(r"^version\w* = (\d+)\.(\d+)", config.read_text("utf-8"), re.MULTILINE)
    if made_by and tuple(map(int, made_by.groups())) != sys.version_info[:2]:
        return True
    return PYTHON.is_symlink() and not PYTHON.exists()


def requirements(project: dict, extra: str) -> tuple[list[str], list[str]]:
    """Those that must be installed, and those that the program can do without."""
    extras = project["optional-dependencies"]
    needed = [each for each in project["dependencies"] if ";" not in each]
    needed += [each for name in re.findall(r"\w+", extra) for each in extras[name]]
    wished = [each for each in project["dependencies"] if ";" in each]
    wished += [each for name in WISHED for each in extras[name]]
    return needed, wished


def advice() -> str:
    if sys.version_info[:2] > NEWEST_CHECKED:
        return f"This Python may be too new for its libraries: install Python {NEWEST_CHECKED[0]}.{NEWEST_CHECKED[1]}."
    return "The first start needs the internet."


def install_test_tools() -> None:
    packages = [package for program, package in DEBIAN.items() if not shutil.which(program)]
    if packages and shutil.which("apt-get"):
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"])
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=subprocess.DEVNULL)
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if conda and not has_tool("micropython"):
        run(conda, "create", "--quiet", "--yes", "--prefix", TOOLS, "--channel", "conda-forge", "micropython")
    if npm := shutil.which("npm"):
        install_browser_checkers(npm)
        install_foundry_checkers(npm)
    for board, package in STUBS.items():
        if not (BIN.parent / "stubs" / board).exists():
            pip("--target", BIN.parent / "stubs" / board, package)
    for program in (*DEBIAN, "micropython"):
        if program not in ONLY_FOR_SPEED and not has_tool(program):
            print(
                f"Missing: {program}. Install it and put it on PATH; until then its tests are skipped.", file=sys.stderr
            )


def has_tool(program: str) -> bool:
    return bool(shutil.which(program)) or (TOOLS / "bin" / program).exists()


def install_browser_checkers(npm: str) -> None:
    if not (TOOLS / "browsers" / "node_modules").exists():
        shutil.copytree(ROOT / ".ci" / "browsers", TOOLS / "browsers", dirs_exist_ok=True)
        run(npm, "install", "--silent", "--no-audit", "--no-fund", cwd=TOOLS / "browsers")


def install_foundry_checkers(npm: str) -> None:
    """Each by itself. The types depend on 200 packages that the check does not need, some of them only on GitHub."""
    for name, version in FOUNDRY_CHECKERS.items():
        target = TOOLS / "foundry" / "node_modules" / name
        if target.exists():
            continue
        with tempfile.TemporaryDirectory() as folder:
            if run(npm, "pack", "--silent", f"{name}@{version}", cwd=Path(folder)) == 0:
                shutil.unpack_archive(next(Path(folder).glob("*.tgz")), folder)
                shutil.copytree(Path(folder, "package"), target)


def lay_out(folder: Path) -> Path:
    """mypy and PyInstaller need the folders under their installed name."""
    for part in SHIPPED:
        shutil.copytree(ROOT / part, folder / "adrenatray" / part, ignore=shutil.ignore_patterns("__pycache__"))
    return folder / "adrenatray"


def package() -> int:
    with tempfile.TemporaryDirectory() as folder:
        source = lay_out(Path(folder))
        (source / "__init__.py").touch()
        data = [path for path in source.rglob("*.*") if path.suffix != ".py" or "hardware" in path.parts]
        failed = run(
            *(PYTHON, "-m", "PyInstaller", "--name=Adrenatray", "--noconfirm", "--log-level=WARN"),
            *(f"--paths={folder}", f"--distpath={ROOT / 'dist'}", "--collect-submodules=bleak"),
            "--recursive-copy-metadata=adrenatray",  # the libraries' licences
            *(f"--exclude-module={name}" for name in NOT_PACKAGED),
            *(f"--add-data={path.relative_to(folder)}:{path.parent.relative_to(folder)}" for path in data),
            source / "app" / "packaged.py",
            cwd=Path(folder),
        )
    if not failed:
        shutil.copy(ROOT / "LICENSE", ROOT / "dist" / "Adrenatray")
        print(f"Copy {ROOT / 'dist' / 'Adrenatray'} to any computer of this kind, and start Adrenatray in it.")
    return failed


def check() -> int:
    failed = run(BIN / "ruff", "check", cwd=ROOT) | run(BIN / "ruff", "format", "--check", cwd=ROOT)
    failed |= run(BIN / "djlint", "web/templates", "--check", cwd=ROOT)
    failed |= run(BIN / "lint-imports", cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder))
        packages = [f"--package=adrenatray.{part}" for part in CHECKED]
        return failed | run(BIN / "mypy", "--config-file", ROOT / "pyproject.toml", *packages, cwd=Path(folder))


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Adrenatray needs Python 3.11 or newer.")
    task = args[0] if args and args[0] in EXTRAS else ""
    extra = EXTRAS.get(task, "")
    if HELP.intersection(args) and (task in WITHOUT_OPTIONS or not is_installed(extra)):
        print(__doc__)
        return 0
    if args and args[0] in HELP:
        print(__doc__, flush=True)  # the program's own help follows
    install(extra)
    if task == "package":
        return package()
    if task == "translate":
        return run(PYTHON, "-m", "translation", *args[1:], cwd=ROOT)
    if task == "check":
        return check()
    if task == "test" and "--quick" in args:
        return run(PYTHON, "-m", "pytest", *QUICK_TESTS, *(arg for arg in args[1:] if arg != "--quick"), cwd=ROOT)
    if task:
        install_test_tools()
        run(PYTHON, "-m", "compileall", "-q", *CHECKED, cwd=ROOT)  # tests start the program a hundred times
        return run(PYTHON, "-m", "pytest" if task == "test" else "benchmark", *args[1:], cwd=ROOT)
    return run(BIN / "adrenatray", *args)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
