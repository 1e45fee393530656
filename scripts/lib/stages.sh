# shellcheck shell=bash
# The stages of scripts/test. Each is a function that stops at its first failure, and a list of the packages it needs.

# In the order in which they start: those that build come before those that use their builds.
functional_stages=(release js install)
all_stages=(release address js thread arm windows lint fuzz install)

test_packages="${library_packages[*]} libgtest-dev libgmock-dev"
release_packages="$test_packages ${picture_packages[*]} libbox2d-dev doxygen python3 python3-jsonschema xvfb xdotool"
clang_packages="$test_packages clang libclang-rt-dev llvm"
declare -A packages_of=(
    [release]=$release_packages
    [address]=$clang_packages
    [js]="emscripten chromium $(command -v npm >/dev/null || echo nodejs npm)"
    [thread]=$clang_packages
    [arm]="g++-aarch64-linux-gnu qemu-user"
    [lint]="$release_packages $clang_packages clang-format clang-tidy shellcheck mypy"
    [fuzz]=$clang_packages
    [install]="$release_packages git dpkg-dev file"
    [windows]="g++-mingw-w64-x86-64-posix wine wine64"
)

build_and_test() {
    build "$1"
    # Another stage that builds this preset would rewrite the lists of tests while they are being read.
    flock "build/$1.lock" ctest --preset "$1" --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
}

stage_release() { build_and_test release; }
stage_address() { build_and_test address; }
stage_thread() { build_and_test thread; }
stage_arm() { build_and_test arm; }

stage_windows() {
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    build windows
    # Wine can drop a program that starts while another is bringing its server up.
    wineboot --init
    ctest --preset windows --parallel 1

    local dll=build/windows/libcarom.dll tables
    tables=$(x86_64-w64-mingw32-objdump -p "$dll")
    if grep -E '\] _Z.*5carom6detail|\] _ZN?K?St|DLL Name: lib' <<<"$tables"; then
        echo "$dll exports internals, or needs the compiler's DLLs."
        return 1
    fi
    x86_64-w64-mingw32-gcc-posix -std=c99 -Iinclude examples/kill_zone.c "$dll" -o build/windows/kill_zone.exe
    wine build/windows/kill_zone.exe
}

stage_js() {
    cd js
    npm ci --no-audit --no-fund
    npm test

    # Beside the outside checks, matter_games.cjs may play games on the package and on Matter.js.
    local games folder
    games=$(cd .. && realpath -m "$(dirname "${CAROM_OUTSIDE_CHECKS:-.}")/matter_games.cjs")
    [[ -f $games ]] || return 0
    folder=$(mktemp -d)
    mkdir "$folder/node_modules"
    ln -s "$PWD" "$folder/node_modules/carom"
    ln -s "$PWD/node_modules/matter-js" "$folder/node_modules"
    (cd "$folder" && node "$games")
    rm -r "$folder"
}

stage_lint() {
    find include src app integrations tests bench examples fuzz js/native \( -name '*.[ch]pp' -o -name '*.[ch]' \) \
        -exec clang-format --dry-run --Werror {} +
    shellcheck --external-sources --source-path=SCRIPTDIR scripts/{bench,demo,test} .ci/run
    find examples -name '*.py' -exec mypy --strict --cache-dir build/mypy {} +
    cmake --preset lint --log-level=WARNING
    run-clang-tidy -p build/lint -quiet -j "$CMAKE_BUILD_PARALLEL_LEVEL" '^(?!.*/tests/docs/)'
}

# The seed and the number of runs are fixed, so that a failure comes back. FUZZ_SECONDS asks for a real hunt.
stage_fuzz() {
    build address
    local source name options
    for source in fuzz/*_fuzzer.cpp; do
        name=$(basename "$source" _fuzzer.cpp)
        if [[ -n ${FUZZ_SECONDS:-} ]]; then
            options=("-max_total_time=$FUZZ_SECONDS")
        else
            # One input of the fuzzers that make calls takes as long as a hundred of the others.
            options=(-seed=1 "-runs=$([[ $name == api || $name == c ]] && echo 500 || echo 2000)")
            # Ranking inputs by how rare their features are would take over half of so short a run.
            options+=(-entropic=0)
            rm -rf "build/corpus/$name"
        fi
        mkdir -p "build/corpus/$name"
        # Left to grow slowly, inputs would stay too short to do much.
        options+=(-len_control=0 "build/corpus/$name" "fuzz/corpus/$name")
        [[ ! -f fuzz/$name.dict ]] || options+=("-dict=fuzz/$name.dict")
        "build/address/fuzz/${name}_fuzzer" -timeout=60 "-artifact_prefix=build/${name}_" "${options[@]}"
    done
}

stage_install() {
    build release all reference
    CAROM_BUILD=$PWD/build/release python3 -B -m unittest discover --verbose --start-directory tests/consumers
}

# CAROM_OUTSIDE_CHECKS may name a program of black-box checks, which is given the path of the command.
if [[ -n ${CAROM_OUTSIDE_CHECKS:-} ]]; then
    functional_stages+=(outside)
    all_stages+=(outside)
    packages_of[outside]=$release_packages
fi

stage_outside() {
    build release
    "$CAROM_OUTSIDE_CHECKS" "$PWD/build/release/carom"
    "$CAROM_OUTSIDE_CHECKS" "$PWD/build/release/carom" machines loads travel gameplay

    # Beside it, guarantees.cpp may check the manual's promises through the library.
    local source program=build/release/guarantees
    source=$(dirname "$CAROM_OUTSIDE_CHECKS")/guarantees.cpp
    [[ -f $source ]] || return 0
    g++ -std=c++20 -O1 -ffp-contract=off -Iinclude "$source" build/release/src/libcarom.a -pthread -o "$program"
    "$program" promises
    # Its other costs are timings, which belong in the benchmark.
    "$program" empty_world_is_small crowded_contacts_need_no_padding
}
