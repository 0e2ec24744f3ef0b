#pragma once

#include <string>

#include "shared/core/json.hpp"
#include "sim/replay/verify.hpp"

namespace sortie {

struct CheckedReplay {
    std::string file;
    ReplayVerdict verdict;  ///< Its cause names the file. One that cannot be read is `damaged`.
    double times_real_time = 0;
    bool internal_error = false;  ///< Sortie is at fault, so the verdict says nothing of the file.
};

CheckedReplay check_replay(const std::string& file, const VerifyOptions& options = {});

Json verdict_json(const CheckedReplay& checked);

}  // namespace sortie
