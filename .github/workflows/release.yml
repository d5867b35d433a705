# Builds the Windows installer. For a version's tag, it also puts it in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: grep -Fx "__version__ = \"${GITHUB_REF_NAME#v}\"" xlpoker/version.py
      - uses: mamba-org/setup-micromamba@v2
      - run: packaging/windows/build
      - name: Write the checksum
        working-directory: dist
        run: sha256sum xlpoker-setup.exe > xlpoker-setup.exe.sha256
      - uses: actions/upload-artifact@v4
        with:
          name: xlpoker-setup
          path: dist/xlpoker-setup.exe*
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$GITHUB_REF_NAME" dist/xlpoker-setup.exe* --repo "$GITHUB_REPOSITORY" --draft --verify-tag
          --notes "For Windows, download xlpoker-setup.exe and open it. It is unsigned, so Windows will warn you:
          choose More info, then Run anyway."
