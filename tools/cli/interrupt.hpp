#pragma once

namespace sortie {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set the flag below, so that a command can close
/// its files. Another, over a second later, ends the program at once.
void catch_interrupts();

bool interrupted();

}  // namespace sortie
