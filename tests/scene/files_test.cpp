#include "base/files.hpp"

#include <gtest/gtest.h>

#include <random>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#endif

namespace carom::detail {
namespace {

namespace fs = std::filesystem;

class Files : public ::testing::Test {
  protected:
    void SetUp() override { ASSERT_TRUE(fs::create_directory(folder)); }
    void TearDown() override { fs::remove_all(folder); }

    [[nodiscard]] std::string content() const {
        const Result<std::string> bytes = read_file(file, 1 << 20);
        return bytes ? *bytes : bytes.error().message;
    }

    [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator(folder), {}); }

    const fs::path folder = fs::temp_directory_path() / ("carom-files-" + std::to_string(std::random_device()()));
    const fs::path file = folder / "file";
};

TEST_F(Files, HoldAnyBytes) {
    for (const std::string& bytes : {std::string("a\0\r\n\x1A", 5), std::string(1 << 16, 'x'), std::string()}) {
        EXPECT_FALSE(write_file_atomically(file, bytes));
        EXPECT_EQ(content(), bytes);
    }
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, OverTheLimitAreRefused) {
    EXPECT_FALSE(write_file_atomically(file, "12345"));
    EXPECT_TRUE(read_file(file, 5));
    EXPECT_EQ(read_file(file, 4).error().code, ErrorCode::limit_reached);
}

TEST_F(Files, AreNotFolders) {
    EXPECT_EQ(read_file(folder, 9).error().code, ErrorCode::io);
    EXPECT_TRUE(write_file_atomically(folder, "x"));
    EXPECT_TRUE(write_file_atomically(folder / "missing" / "file", "x"));
    EXPECT_EQ(file_count(), 0);
}

#ifndef _WIN32

TEST_F(Files, KeepTheirLinksAndPermissions) {
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::create_symlink("file", folder / "link");
    EXPECT_FALSE(write_file_atomically(folder / "link", "old"));
    fs::permissions(file, private_file);
    EXPECT_FALSE(write_file_atomically(folder / "link", "new"));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(content(), "new");
    EXPECT_EQ(fs::status(file).permissions(), private_file);
}

TEST_F(Files, StayWholeWhenTheDiskFills) {
    EXPECT_FALSE(write_file_atomically(file, "old"));
    rlimit before{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
    const rlimit small{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    const std::optional<Error> error = write_file_atomically(file, std::string(1000, 'x'));
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_TRUE(error);
    EXPECT_EQ(content(), "old");
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, LeaveNothingBehindWhenASignalEndsTheProgram) {
    EXPECT_FALSE(write_file_atomically(file, "old"));
    const auto write_past_limit = [this] {
        const rlimit none{0, 0};
        const rlimit small{100, 100};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_FSIZE, &small);
        std::signal(SIGXFSZ, SIG_DFL);
        static_cast<void>(write_file_atomically(file, std::string(1000, 'x')));
    };
    EXPECT_EXIT(write_past_limit(), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(content(), "old");
    EXPECT_EQ(file_count(), 1);
}

#endif
#ifdef __linux__

TEST_F(Files, LeaveNothingBehindAfterAKillInMidWrite) {
    const int probe = open(folder.c_str(), O_TMPFILE | O_WRONLY, 0600);
    if (probe < 0) {
        GTEST_SKIP() << "this file system has no unnamed files";
    }
    close(probe);
    // Bytes that cannot be read stop the program just as it writes them.
    const auto write_until_killed = [this] {
        std::signal(SIGSEGV, [](int) { std::raise(SIGKILL); });
        const void* page = mmap(nullptr, 100, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        static_cast<void>(write_file_atomically(file, {static_cast<const char*>(page), 100}));
    };
    EXPECT_EXIT(write_until_killed(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(file_count(), 0);
}

#endif

}  // namespace
}  // namespace carom::detail
