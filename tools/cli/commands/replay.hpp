#pragma once

#include <string>

#include "sim/replay/verify.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

struct CheckedReplay {
    std::string file;
    ReplayVerdict verdict;  ///< Its cause names the file. One that cannot be read is `damaged`.
    double times_real_time = 0;
};

CheckedReplay check_replay(const std::string& file);

Json verdict_json(const CheckedReplay& checked);

}  // namespace sortie
