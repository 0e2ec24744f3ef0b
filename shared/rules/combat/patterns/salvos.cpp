#include "shared/rules/combat/patterns/salvos.hpp"

#include <fmt/format.h>

namespace sortie {
namespace {

/// From -0.5 to 0.5 in even steps, or 0 for the only one.
double across(int index, int count) {
    return count > 1 ? static_cast<double>(index) / (count - 1) - 0.5 : 0;
}

Pose outward(double yaw, double pitch, double radius) {
    Pose pose = Pose::of({}, yaw, pitch);
    pose.origin = pose.forward * radius;
    return pose;
}

Pose place_in(const ShapeDef& shape, int index) {
    const int count = shape.count;
    const double share = static_cast<double>(index) / count;
    switch (shape.shape) {
        case ShapeKind::single: break;
        case ShapeKind::ring: return outward(360 * share, 0, shape.radius);
        case ShapeKind::arc: return outward(shape.angle * across(index, count), 0, shape.radius);
        case ShapeKind::line:
        case ShapeKind::grid:
            return {.origin = {shape.width * across(index % count, count),
                               shape.height * across(index / count, shape.rows), 0}};
        case ShapeKind::sphere:
            return outward(math::golden_angle * index,
                           math::degrees(math::asin(1 - (2.0 * index + 1) / count)), shape.radius);
        case ShapeKind::spiral: return outward(360 * share * shape.turns, 0, shape.radius * share);
    }
    return {};
}

class SalvoExpander {
public:
    explicit SalvoExpander(Catalogue<SalvoDef>& waves)
        : waves_(waves.definitions), heights_(waves_.size()) {}

    /// Gives what is wrong, if anything.
    std::string expand(std::size_t index, int depth) {
        if (depth + std::max(heights_[index], 1) > max_salvo_nesting) {
            return fmt::format("it holds itself, or waves more than {} deep", max_salvo_nesting);
        }
        if (heights_[index] > 0) return "";

        int height = 1;
        std::vector<SalvoMember> members;
        for (const ShapeDef& shape : waves_[index].shapes) {
            const SalvoMember alone;
            std::span<const SalvoMember> inner{&alone, 1};
            if (shape.each) {
                const std::size_t held = shape.each->id.raw;
                if (std::string fault = expand(held, depth + 1); !fault.empty()) return fault;
                inner = waves_[held].members.value;
                height = std::max(height, heights_[held] + 1);
            }
            if (members.size() + inner.size() * shape.count * shape.rows > max_salvo_size) {
                return fmt::format("a wave may have at most {} projectiles", max_salvo_size);
            }
            add(members, shape, inner);
        }
        total_ += members.size();
        if (total_ > max_pack_salvo_members) {
            return fmt::format("a pack's waves may have {} projectiles in all",
                               max_pack_salvo_members);
        }
        waves_[index].members.value = std::move(members);
        heights_[index] = height;
        return "";
    }

private:
    static void add(std::vector<SalvoMember>& members, const ShapeDef& shape,
                    std::span<const SalvoMember> inner) {
        const Pose pose = Pose::of(Vec3d::of(shape.position), shape.yaw, shape.pitch, shape.roll);
        for (int index = 0; index < shape.count * shape.rows; ++index) {
            const Pose place = pose * place_in(shape, index);
            for (SalvoMember member : inner) {
                member.pose = place * member.pose;
                member.speed = std::clamp(member.speed * shape.speed, 0.01F, 100.0F);
                if (!member.projectile && shape.projectile)
                    member.projectile = shape.projectile->id;
                members.push_back(member);
            }
        }
    }

    std::vector<SalvoDef>& waves_;
    std::vector<int> heights_;  // Levels of nesting in each wave; 0 until it is expanded.
    std::size_t total_ = 0;
};

std::string single_shape(const SalvoMember& member, const Content& content) {
    const auto& [x, y, z] = member.pose.origin;
    return fmt::format(
        "    {{ position = [{:.5f}, {:.5f}, {:.5f}], yaw = {:.5f}, pitch = {:.5f}, speed = {}{} "
        "}},\n",
        x, y, z, member.pose.forward.yaw(), member.pose.forward.pitch(), member.speed,
        member.projectile
            ? fmt::format(R"(, projectile = "{}")", content.projectile.name(*member.projectile))
            : "");
}

}  // namespace

void expand_salvos(Catalogue<SalvoDef>& waves, const SalvoFault& report) {
    SalvoExpander expander{waves};
    for (std::size_t index = 0; index < waves.names.size(); ++index) {
        if (const std::string fault = expander.expand(index, 0); !fault.empty()) {
            report(waves.names[index], fault);
            return;
        }
    }
}

std::string write_expansion(const SalvoDef& wave, const std::string& name, const Content& content) {
    const std::vector<SalvoMember>& members = wave.members.value;
    std::string whole = fmt::format("[wave.\"{}\"]\nlevel = {}\nshapes = [\n", name, wave.level);
    std::string pieces;
    for (std::size_t first = 0; first < members.size(); first += max_list_length) {
        std::string shapes;
        for (std::size_t i = first; i < std::min(first + max_list_length, members.size()); ++i) {
            shapes += single_shape(members[i], content);
        }
        if (members.size() <= max_list_length) return whole + shapes + "]\n";
        whole += fmt::format("    {{ each = \"{}_{}\" }},\n", name, first);
        pieces += fmt::format("\n[wave.\"{}_{}\"]\nshapes = [\n{}]\n", name, first, shapes);
    }
    return whole + "]\n" + pieces;
}

}  // namespace sortie
