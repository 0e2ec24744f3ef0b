#include "tools/loadtest/threshold.hpp"

#include <boost/algorithm/string/trim.hpp>

#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "shared/core/text.hpp"

namespace sortie {

Threshold::Threshold(std::string_view text) {
    const std::size_t sign = std::min(text.find_first_of("<>"), text.size());
    const std::string_view rest = text.substr(sign);
    key_ = boost::trim_copy(std::string{text.substr(0, sign)});
    relation_ = rest.substr(0, rest.size() > 1 && rest[1] == '=' ? 2 : 1);
    const auto limit =
        number_within<double>(boost::trim_copy(std::string{rest.substr(relation_.size())}));
    if (key_.empty() || !limit) {
        throw InputError{
            "--threshold must be a key, one of <, <=, > or >=, and a number, as in "
            "'rtt_ms_p99<250'; not '{}'",
            text};
    }
    limit_ = *limit;
}

std::string Threshold::text() const {
    return fmt::format("{} {} {}", key_, relation_, limit_);
}

bool Threshold::holds(double value) const {
    const bool beyond = relation_.starts_with('<') ? value < limit_ : value > limit_;
    return beyond || (relation_.ends_with('=') && value == limit_);
}

std::optional<std::string> Threshold::unknown_key() const {
    std::vector<std::string_view> keys;
    for_each_field<LoadFigures>(
        [&](std::string_view name, auto /*member*/) { keys.push_back(name); });
    if (std::ranges::find(keys, key_) != keys.end()) return std::nullopt;
    return fmt::format("there is no figure '{}'; {}", printable(key_), suggest(key_, keys));
}

std::optional<std::string> Threshold::miss(const LoadFigures& figures) const {
    if (auto fault = unknown_key()) return fault;
    std::optional<double> value;
    for_each_field<LoadFigures>([&](std::string_view name, auto member) {
        if (name == key_) value = figures.*member;
    });
    if (!value) return fmt::format("{} was not measured", key_);
    if (holds(*value)) return std::nullopt;
    return fmt::format("{} is {:.6g}, and must be {} {}", key_, *value, relation_, limit_);
}

}  // namespace sortie
