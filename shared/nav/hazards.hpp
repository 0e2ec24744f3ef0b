#pragma once

#include <algorithm>
#include <vector>

#include "shared/core/math.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

/// A ball that routes would rather not pass through.
struct Hazard {
    Vec3 centre;
    float radius = 0;

    /// Whether it comes between the feet and the head of someone whose feet are at `foot_height`.
    bool is_level_with(float foot_height) const {
        constexpr float head = 2;
        return centre.y + radius >= foot_height && centre.y - radius <= foot_height + head;
    }
};

/// Finds the hazards near a point, from a list sorted into strips across x, and by z within each.
class HazardMap {
public:
    void clear() {
        entries_.clear();
        widest_ = 0;
    }
    /// Call `build` after adding the last hazard.
    void add(const Hazard& hazard) {
        entries_.push_back({strip_of(hazard.centre.x), entries_.size(), hazard});
        widest_ = std::max(widest_, hazard.radius);
    }
    void build();
    bool empty() const { return entries_.empty(); }

    /// Visits each hazard that may overlap the box, seen from above.
    template <class Visit>
    void near(Box box, const Visit& visit) const {
        box = box.grown(widest_);
        const std::int32_t last_strip = strip_of(box.max.x);
        auto entry = entries_.begin();
        for (std::int32_t strip = strip_of(box.min.x); strip <= last_strip; ++strip) {
            entry = std::ranges::lower_bound(entry, entries_.end(), std::pair{strip, box.min.z}, {},
                                             &Entry::order);
            for (; entry != entries_.end() && entry->order() <= std::pair{strip, box.max.z};
                 ++entry) {
                visit(entry->hazard);
            }
            if (entry == entries_.end()) return;
        }
    }

    /// The metres of a straight walk that lie in hazards. Where they overlap, each counts.
    float exposure(Vec3 from, Vec3 to) const;

private:
    struct Entry {
        std::int32_t strip = 0;
        std::size_t added = 0;
        Hazard hazard;

        std::pair<std::int32_t, float> order() const { return {strip, hazard.centre.z}; }
    };

    static std::int32_t strip_of(float x) { return math::floor_to_int(x / 8); }

    std::vector<Entry> entries_;
    float widest_ = 0;
};

}  // namespace sortie
