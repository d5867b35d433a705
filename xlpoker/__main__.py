"""Where the `xlpoker` command starts, and `python -m xlpoker` for when that isn't on the PATH."""

import sys


def run() -> None:
    try:
        from xlpoker.cli import main

        main(prog_name="xlpoker")
    except Exception:
        from xlpoker.hosts.dependencies import check_dependencies

        broken = [check for check in check_dependencies() if not check.ok]
        if not broken:
            raise
        causes = "".join(f"xlpoker needs the package {check.link}. {check.found}\n" for check in broken)
        sys.exit(f"Error: {causes}{broken[0].mend}")


if __name__ == "__main__":
    run()
