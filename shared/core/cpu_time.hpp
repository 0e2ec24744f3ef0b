#pragma once

namespace sortie {

/// Gives the CPU time that the calling thread has used.
double thread_cpu_seconds();

}  // namespace sortie
