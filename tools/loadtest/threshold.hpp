#pragma once

#include <optional>
#include <string>

#include "tools/loadtest/figures.hpp"

namespace sortie {

/// A limit on one figure, such as "rtt_ms_p99<250".
class Threshold {
public:
    /// Throws InputError if it is not a key, one of <, <=, > and >=, and a number.
    explicit Threshold(std::string_view text);

    const std::string& key() const { return key_; }
    double limit() const { return limit_; }
    /// Gives it in a plain form, as in "rtt_ms_p99 < 250".
    std::string text() const;
    bool holds(double value) const;

    /// Gives a line that says so, if no figure has its key.
    std::optional<std::string> unknown_key() const;
    /// Gives a line on why the figures miss it. A key that is unknown, or was not measured, misses.
    std::optional<std::string> miss(const LoadFigures& figures) const;

private:
    std::string key_;
    std::string relation_;
    double limit_ = 0;
};

}  // namespace sortie
