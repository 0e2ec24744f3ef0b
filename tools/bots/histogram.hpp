#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <optional>

namespace sortie {

/// Percentiles of numbers that are not negative, to one part in a thousand, in bounded memory.
class Histogram {
public:
    void add(float value) {
        // The floats that are not negative sort as their bits do.
        ++counts_[value > 0 ? (std::bit_cast<std::uint32_t>(value) + half_bucket) >> dropped_bits
                            : 0];
        ++total_;
    }

    void merge(const Histogram& other) {
        for (const auto& [bucket, count] : other.counts_) add_bucket(bucket, count);
    }

    /// The same samples, to about one part in thirty.
    Histogram coarse() const {
        Histogram rough;
        for (const auto& [bucket, count] : counts_) rough.add_bucket((bucket + 16) & ~31U, count);
        return rough;
    }

    // A bucket is the leading bits of a float.
    static constexpr unsigned dropped_bits = 13;
    static constexpr std::uint32_t bucket_limit = 0x7F80'0000U >> dropped_bits;
    const std::map<std::uint32_t, std::int64_t>& buckets() const { return counts_; }
    void add_bucket(std::uint32_t bucket, std::int64_t count) {
        counts_[bucket] += count;
        total_ += count;
    }

    /// The least value that `percent` of the samples are not above. Nothing if there are none.
    std::optional<double> percentile(int percent) const {
        std::int64_t seen = 0;
        for (const auto& [bucket, count] : counts_) {
            seen += count;
            if (seen * 100 >= total_ * percent) return std::bit_cast<float>(bucket << dropped_bits);
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint32_t half_bucket = 1U << (dropped_bits - 1);

    std::map<std::uint32_t, std::int64_t> counts_;
    std::int64_t total_ = 0;
};

}  // namespace sortie
