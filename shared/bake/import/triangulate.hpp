#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/core/vec3.hpp"

namespace sortie {

/// Cuts faces into triangles by clipping ears. A face may be concave, and may touch itself, as
/// one does where an exporter has bridged a hole.
class Triangulator {
public:
    static constexpr std::size_t max_corners = 4096;

    /// Returns indices into `face`, wound as it is and valid until the next call. Throws InputError
    /// if the face, or all faces so far, are too intricate.
    std::span<const std::array<std::uint32_t, 3>> triangulate(std::span<const Vec3> face);

private:
    struct Corner {
        double u;
        double v;
        std::uint32_t index;
    };

    static double turn(const Corner& a, const Corner& b, const Corner& c);
    void flatten(std::span<const Vec3> face);
    std::array<Corner, 3> ear_at(std::size_t tip) const;
    bool is_ear(std::size_t tip);

    std::vector<Corner> ring_;
    std::vector<std::array<std::uint32_t, 3>> triangles_;
    std::int64_t tests_left_ = 1'000'000'000;
};

}  // namespace sortie
