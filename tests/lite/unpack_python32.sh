#!/bin/sh
# Usage: unpack_python32.sh FOLDER
# On x86-64 Debian, unpacks 32-bit Python and numpy into FOLDER, and writes FOLDER/python to run them.
# Nothing is installed, since the 32-bit packages would replace the machine's own.
set -eu
mkdir -p "$1/state/lists/partial" "$1/cache/archives/partial"
cd "$1"
touch status
apt32() {
    apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o Debug::NoLocking=1 \
        -o "Dir::State=$PWD/state" -o "Dir::State::status=$PWD/status" -o "Dir::Cache=$PWD/cache" "$@"
}
apt32 update
apt32 --download-only --no-install-recommends install python3-numpy
for package in cache/archives/*.deb; do dpkg --extract "$package" root; done

cat > python <<'SCRIPT'
#!/bin/sh
root="$(dirname "$0")/root"
lib="$root/usr/lib/i386-linux-gnu"
# Debian's 32-bit numpy 1.24 divides int32 arrays wrongly with AVX-512, which Pyodide doesn't have.
export NPY_DISABLE_CPU_FEATURES="AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL AVX512_ICL"
PYTHONHOME="$root/usr" exec "$(find "$root" -type f -name ld-linux.so.2)" \
    --library-path "$root/lib/i386-linux-gnu:$lib:$lib/blas:$lib/lapack" "$root/usr/bin/python3" "$@"
SCRIPT
chmod +x python
