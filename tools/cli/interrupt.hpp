#pragma once

namespace sortie {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set the flag below, so that a command can close
/// its files. Another, over a second later, ends the program at once.
void catch_interrupts();
bool interrupted();

/// From now on SIGHUP is only noted, and a closed pipe is only an error. Ctrl-C and SIGTERM still
/// end the program at once, which suits a server that is loading and has no file to close.
void catch_reload_signal();
/// Works as catch_interrupts does, but SIGHUP and the first SIGTERM are only noted, for the two
/// below.
void catch_server_signals();
// Each of these returns true once for each signal.
bool take_reload_request();
bool take_drain_request();

}  // namespace sortie
