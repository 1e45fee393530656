#include "base/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#endif

namespace carom::detail {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

#ifdef _WIN32

File open_to_read(const fs::path& path) { return File(_wfopen(path.c_str(), L"rb")); }
File open_to_append(const fs::path& path) { return File(_wfopen(path.c_str(), L"ab")); }

File create_new(const fs::path& path) {
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool reach_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool is_writable(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }

std::error_code replace(const fs::path& from, const fs::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
        return {};
    }
    return {static_cast<int>(GetLastError()), std::system_category()};
}

struct HeldSignals {};

#else

File open_to_read(const fs::path& path) { return File(std::fopen(path.c_str(), "rb")); }
File open_to_append(const fs::path& path) { return File(std::fopen(path.c_str(), "ab")); }
File create_new(const fs::path& path) { return File(std::fopen(path.c_str(), "wbx")); }

// EINVAL: this file system has nothing to synchronise.
bool reach_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
bool is_writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

std::error_code replace(const fs::path& from, const fs::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code{} : last_error();
}

// While this lives, the signals that ask a program to end wait, as far as this thread can make them.
class HeldSignals {
  public:
    HeldSignals() {
        sigset_t held{};
        sigemptyset(&held);
        for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ}) {
            sigaddset(&held, number);
        }
        pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  private:
    sigset_t before_{};
};

#endif

#ifdef __linux__

// A file that is in no folder, and so vanishes with the program however that ends. `handle` leads to it meanwhile.
// Null on a file system that has no such files.
File create_unnamed(const fs::path& folder, fs::path& handle) {
    const int descriptor = open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
    handle = "/proc/self/fd/" + std::to_string(descriptor);
    return access(handle.c_str(), F_OK) == 0 ? std::move(file) : nullptr;
}

bool give_name(const fs::path& handle, const fs::path& name) {
    return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

#else

File create_unnamed(const fs::path& /*folder*/, fs::path& /*handle*/) { return nullptr; }
bool give_name(const fs::path& /*handle*/, const fs::path& /*name*/) { return false; }

#endif

Error failure(const fs::path& path, std::string_view action, std::error_code cause) {
    return {ErrorCode::io, display_name(path) + ": cannot " + std::string(action) + ": " + cause.message()};
}

Error too_large(const fs::path& path, std::size_t max_bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const std::string limit = max_bytes % mebibyte == 0 ? std::to_string(max_bytes / mebibyte) + " MiB"
                                                        : std::to_string(max_bytes) + " bytes";
    return {ErrorCode::limit_reached, display_name(path) + ": the file is larger than the limit of " + limit};
}

bool write_all(std::FILE* file, std::string_view bytes) {
    return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
           std::fflush(file) == 0;
}

// /dev/stdout may lead to an ordinary file, which the shell holds open and which must not be swapped for another.
bool names_open_descriptor(const fs::path& path) {
    const fs::path folder = path.parent_path();
    return path == "/dev/stdout" || path == "/dev/stderr" || folder == "/dev/fd" || folder == "/proc/self/fd";
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int i = 0; i < max_links && fs::is_symlink(path, error); ++i) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

std::error_code write_directly(const fs::path& path, std::string_view bytes) {
    const File file = open_to_append(path);
    return file && write_all(file.get(), bytes) ? std::error_code{} : last_error();
}

// Finds a free name for `create` to take, or returns none. It is short, so that it fits wherever the target's does.
template <class Create>
fs::path create_beside(const fs::path& target, Create create) {
    constexpr int max_attempts = 10000;
    for (int attempt = 0; attempt < max_attempts; ++attempt) {
        fs::path name = target.parent_path() / (".carom-" + std::to_string(attempt) + ".tmp");
        if (create(name)) {
            return name;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return {};
}

std::error_code write_and_replace(const fs::path& target, fs::file_status old, std::string_view bytes) {
    // A rename would get round the file's own protection.
    if (fs::exists(old) && !is_writable(target)) {
        return last_error();
    }
    [[maybe_unused]] const HeldSignals held;
    fs::path handle;
    fs::path temporary;
    File file = create_unnamed(target.parent_path(), handle);
    if (!file) {
        handle = temporary = create_beside(target, [&file](const fs::path& name) {
            file = create_new(name);
            return file != nullptr;
        });
    }
    if (!file) {
        return last_error();
    }
    std::error_code ignored;
    if (fs::exists(old)) {
        fs::permissions(handle, old.permissions(), ignored);
    }
    const bool written = write_all(file.get(), bytes) && reach_disk(file.get());
    if (written && temporary.empty()) {
        temporary = create_beside(target, [&handle](const fs::path& name) { return give_name(handle, name); });
    }
    std::error_code error = written && !temporary.empty() ? std::error_code{} : last_error();
    if (std::fclose(file.release()) != 0 && !error) {
        error = last_error();
    }
    if (!error) {
        error = replace(temporary, target);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

}  // namespace

std::string display_name(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return failure(path, "read", std::make_error_code(std::errc::is_a_directory));
    }
    const File file = open_to_read(path);
    if (!file) {
        return failure(path, "read", last_error());
    }
    constexpr std::size_t chunk = std::size_t{1} << 16U;
    std::string bytes;
    if (const std::uintmax_t size = fs::file_size(path, error); !error) {
        if (size > max_bytes) {
            return too_large(path, max_bytes);
        }
        bytes.reserve(static_cast<std::size_t>(size) + chunk);
    }
    for (std::size_t count = chunk; count == chunk;) {
        const std::size_t start = bytes.size();
        bytes.resize(start + chunk);
        count = std::fread(bytes.data() + start, 1, chunk, file.get());
        bytes.resize(start + count);
        if (bytes.size() > max_bytes) {
            return too_large(path, max_bytes);
        }
    }
    if (std::ferror(file.get()) != 0) {
        return failure(path, "read", last_error());
    }
    return bytes;
}

std::optional<Error> write_file_atomically(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::status_known(old)) {
        return failure(path, "write", error);
    }
    if (fs::is_directory(old)) {
        return failure(path, "write", std::make_error_code(std::errc::is_a_directory));
    }
    const bool is_stream = names_open_descriptor(path) || (fs::exists(old) && !fs::is_regular_file(old));
    error = is_stream ? write_directly(path, bytes) : write_and_replace(follow_links(path), old, bytes);
    if (error) {
        return failure(path, "write", error);
    }
    return std::nullopt;
}

}  // namespace carom::detail
