#include "server/recovery/crash_note.hpp"

#include <atomic>

namespace sortie {
namespace {

thread_local std::atomic<const char*> crash_note_file = nullptr;

}  // namespace

const char* CrashNote::take_file() {
    return crash_note_file.exchange(nullptr);
}

CrashNote::CrashNote(const char* file) {
    crash_note_file = file;
}

CrashNote::~CrashNote() {
    crash_note_file = nullptr;
}

}  // namespace sortie
