#pragma once

namespace sortie {

/// While one exists, a crash of its thread adds a byte to that file. The next server can then tell
/// the match that crashed the process from those that only died with it.
class CrashNote {
public:
    /// Has the signals of a crash leave such a note before they take their course.
    static void catch_crashes();
    /// Gives the file of this thread's note only once, and otherwise null. A signal handler may
    /// call.
    static const char* take_file();

    /// The path must outlive the note. An empty one names no file.
    explicit CrashNote(const char* file);
    CrashNote(const CrashNote&) = delete;
    CrashNote& operator=(const CrashNote&) = delete;
    ~CrashNote();
};

}  // namespace sortie
