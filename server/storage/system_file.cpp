#include "server/storage/system_file.hpp"

#include <cerrno>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace sortie {

#ifdef _WIN32

namespace {

DWORD disposition_for(Opening opening) {
    if (opening == Opening::existing) return OPEN_EXISTING;
    if (opening == Opening::existing_or_new) return OPEN_ALWAYS;
    return opening == Opening::only_new ? CREATE_NEW : CREATE_ALWAYS;
}

void set_errno_from_windows() {
    const DWORD code = GetLastError();
    const std::error_condition cause =
        std::system_category().default_error_condition(static_cast<int>(code));
    errno = cause.category() == std::generic_category() ? cause.value() : EIO;
    if (code == ERROR_LOCK_VIOLATION) errno = EWOULDBLOCK;
}

}  // namespace

SystemFile open_for_writing(const std::filesystem::path& path, Opening opening) {
    const HANDLE handle = CreateFileW(
        path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
        nullptr, disposition_for(opening), FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        set_errno_from_windows();
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY);
    if (descriptor < 0) {
        CloseHandle(handle);
        return nullptr;
    }
    SystemFile file{_fdopen(descriptor, "wb")};
    if (!file) _close(descriptor);
    return file;
}

bool try_to_lock(std::FILE* file) {
    // Windows keeps readers from locked bytes, so the lock is on one that no file reaches.
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30U;
    if (LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))),
                   LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place))
        return true;
    set_errno_from_windows();
    return false;
}

bool truncate_to(std::FILE* file, std::size_t size) {
    return _chsize_s(_fileno(file), static_cast<std::int64_t>(size)) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

#else

namespace {

int flags_for(Opening opening) {
    if (opening == Opening::existing) return O_RDWR;
    if (opening == Opening::existing_or_new) return O_WRONLY | O_CREAT;
    return O_WRONLY | O_CREAT | (opening == Opening::only_new ? O_EXCL : O_TRUNC);
}

}  // namespace

SystemFile open_for_writing(const std::filesystem::path& path, Opening opening) {
    const int descriptor = open(path.c_str(), O_CLOEXEC | flags_for(opening),
                                opening == Opening::emptied_private ? 0600 : 0666);
    if (descriptor < 0) return nullptr;
    SystemFile file{fdopen(descriptor, "wb")};
    if (!file) close(descriptor);
    return file;
}

bool try_to_lock(std::FILE* file) {
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0;
}

bool truncate_to(std::FILE* file, std::size_t size) {
    return ftruncate(fileno(file), static_cast<off_t>(size)) == 0;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

#endif

}  // namespace sortie
