#include "shared/net/replication/row_schedule.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sortie {
namespace {

/// With a row in fewer of the frames than this, interpolation often runs out of samples.
constexpr float bare_rate = 0.6F;

/// Ties are broken in full, so that a run repeats under any library's sort.
auto by_distance(const OwedRow& row) {
    return std::tuple{row.relevance.distance, row.index};
}
auto by_turn(const OwedRow& row) {
    return std::tuple{row.wait, row.relevance.distance, row.index};
}

void mark_nearest(std::span<OwedRow> rows, std::size_t count) {
    const std::span<OwedRow> nearest = rows.first(std::min(rows.size(), count));
    std::ranges::nth_element(rows, rows.begin() + std::ssize(nearest), {}, by_distance);
    for (OwedRow& row : nearest) row.near = true;
}

/// Gives the share of the frames that each near row is in.
float rate_of_near_rows(float near, float all, float capacity) {
    constexpr float ample_rate = 0.8F;
    constexpr float usual_share = 0.78F;
    constexpr float greatest_share = 0.88F;
    const float afforded = std::max(usual_share * capacity / near,
                                    std::min(bare_rate, greatest_share * capacity / near));
    return std::clamp(capacity / all, std::min(afforded, ample_rate), 1.0F);
}

}  // namespace

void schedule_rows(std::vector<OwedRow>& rows, float capacity) {
    if (rows.empty()) return;
    // A small budget is better spent on a few than spread so thin that it serves none.
    mark_nearest(rows,
                 static_cast<std::size_t>(std::clamp<float>(3 * capacity - 20, 8, nearest_rows)));
    const auto is_far = [](const OwedRow& row) { return !row.near; };
    const auto not_aimed = std::ranges::partition(
        rows, [](const OwedRow& row) { return !row.near && row.relevance.aimed_at; });
    mark_nearest({rows.begin(), not_aimed.begin()}, aimed_rows);

    const auto far_rows = std::ranges::partition(rows, &OwedRow::near);
    const auto near = static_cast<float>(far_rows.begin() - rows.begin());
    const auto all = static_cast<float>(rows.size());
    const float quota = std::min(std::ceil(near * rate_of_near_rows(near, all, capacity)), near);

    // While every far row can be in half of the frames, favouring some would only harm the others.
    const float most_weight =
        std::max(0.5F * (all - near) / std::max(capacity - quota, 1.0F), 1.0F);
    // If even the near ones go short, those that may be shot at come before the rest.
    const float friendly_weight = quota < bare_rate * near ? 0.4F : 1;
    for (OwedRow& row : rows) {
        const float near_weight =
            row.relevance.opponent || row.relevance.distance == 0 ? 1 : friendly_weight;
        row.relevance.weight =
            is_far(row) ? std::min(row.relevance.weight, most_weight) : near_weight;
        row.wait = std::min(row.wait, 1 / row.relevance.weight);
    }
    std::ranges::sort(rows.begin(), far_rows.begin(), {}, by_turn);
    std::ranges::sort(far_rows, {}, by_turn);
    std::rotate(rows.begin() + static_cast<std::ptrdiff_t>(quota), far_rows.begin(), rows.end());
}

void advance_schedule(std::span<OwedRow> rows, std::size_t sent) {
    for (OwedRow& row : rows.first(sent)) row.wait += 1 / row.relevance.weight;
    for (const bool near : {false, true}) {
        float least = 1;
        for (const OwedRow& row : rows)
            least = row.near == near ? std::min(least, row.wait) : least;
        for (OwedRow& row : rows) row.wait -= row.near == near ? least : 0;
    }
}

}  // namespace sortie
