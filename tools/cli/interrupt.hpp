#pragma once

namespace sortie {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set the flag below, so that a command can close
/// its files. Another, over a second later, ends the program at once.
void catch_interrupts();
bool interrupted();

/// As catch_interrupts, but SIGHUP and the first SIGTERM are only noted, for the two below.
void catch_server_signals();
// Each is true once for a signal.
bool take_reload_request();
bool take_drain_request();

}  // namespace sortie
