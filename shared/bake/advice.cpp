#include "shared/bake/advice.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace sortie {
namespace {

constexpr float vast_width = 1000;

/// How much of a mesh would be gentle enough to walk on, were it stood each way.
struct Facing {
    double up = 0;
    double down = 0;
    double other_axis = 0;
};

Facing measure_facing(const Mesh& mesh, const BakeOptions& options) {
    const SlopeTest gentle{options.nav};
    Facing facing;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const Vec3 area = area_vector(mesh.corners(i));
        const Vec3 other = {area.x, options.up == UpAxis::y ? area.z : -area.z, area.y};
        if (gentle(area)) facing.up += length(area);
        if (gentle(-area)) facing.down += length(area);
        if (gentle(other)) facing.other_axis += length(area);
    }
    return facing;
}

float width_of(const Box& box) {
    return std::max(box.size().x, box.size().z);
}

std::string size_of(const Box& box) {
    const Vec3 size = box.size();
    return fmt::format("{:.6g} m by {:.6g} m and {:.6g} m high", size.x, size.z, size.y);
}

double open_area(const NavMesh& nav) {
    const auto open = nav.island_areas().first(nav.open_islands());
    return std::accumulate(open.begin(), open.end(), 0.0);
}

/// The result is empty if the mesh seems to be the right way up.
std::string orientation_fault(const Mesh& mesh, const BakeOptions& options) {
    const Facing facing = measure_facing(mesh, options);
    const Vec3 size = mesh.bounds().size();
    // Levels are wider than they are high, and have more floor than any one wall. Either sign will
    // do if it is strong, and the other agrees.
    const double floor = std::max(facing.up, facing.down);
    const bool thin = std::min(size.x, size.y) > 1.5F * size.z;
    if (size.y > size.z && facing.other_axis > (thin ? floor : 2 * floor)) {
        return fmt::format("the level seems to lie on its side; try --up {}",
                           options.up == UpAxis::y ? "z" : "y");
    }
    if (facing.down > 2 * facing.up) {
        return "most level faces point down; flip their normals, so that floors are "
               "counter-clockwise seen from above";
    }
    return {};
}

std::string scale_up_advice(const Box& box, const BakeOptions& options) {
    constexpr float roomy_width = 30;
    for (const float factor : {1.0F, 2.0F, 4.0F, 10.0F, 100.0F, 1000.0F}) {
        if (width_of(box) * factor < roomy_width) continue;
        if (factor == 1) break;
        return fmt::format("try --scale {:.6g}", options.scale * factor);
    }
    return "try another --scale";
}

/// Offers each usual unit that would make the level smaller, but not tiny.
std::string scale_down_advice(const Box& box, const BakeOptions& options) {
    constexpr float least_width = 4;
    constexpr auto units = std::to_array<std::pair<std::string_view, float>>(
        {{"millimetres", 0.001F},
         {"centimetres", 0.01F},
         {"inches", 0.0254F},
         {"Quake's units (32 to the metre)", 0.03125F},
         {"Cube's units (8 to the metre)", 0.125F}});
    std::string advice;
    for (const auto& [unit, metres] : units) {
        if (metres >= options.scale || width_of(box) * metres / options.scale < least_width)
            continue;
        advice += fmt::format("{} {} use --scale {:.6g}, ", advice.empty() ? "if it is in" : "in",
                              unit, metres);
    }
    if (advice.empty()) advice = "try a smaller --scale, ";
    return advice + "or bake a part with --bounds=X0,Y0,Z0,X1,Y1,Z1";
}

}  // namespace

std::string bounds_flag(const Box& box) {
    return fmt::format("--bounds={:.7g},{:.7g},{:.7g},{:.7g},{:.7g},{:.7g}", box.min.x, box.min.y,
                       box.min.z, box.max.x, box.max.y, box.max.z);
}

std::string explain_out_of_range(const Box& box, const BakeOptions& options) {
    if (length(box.size()) < length(box.centre()) / 2) {
        return fmt::format(
            "the level is {:.6g} m from the origin, and the limit is {} m on each axis; move it "
            "nearer before export, or check --scale",
            length(box.centre()), max_level_coordinate);
    }
    return explain_too_large(
        box, fmt::format("reaches past the limit of {} m from the origin", max_level_coordinate),
        options);
}

std::string explain_too_large(const Box& box, std::string_view excess, const BakeOptions& options) {
    return fmt::format("the level is {}, and {}; {}", size_of(box), excess,
                       scale_down_advice(box, options));
}

std::string explain_nothing_walkable(const Geometry& geometry, const BakeOptions& options) {
    if (std::ranges::count(geometry.roles, Role::solid) == 0) {
        return "nothing is walkable: every face is marked sortie:collision_only, which nobody "
               "walks on; take that off the floors";
    }
    if (const std::string fault = orientation_fault(geometry.mesh, options); !fault.empty()) {
        return "nothing is walkable: " + fault;
    }
    if (measure_facing(geometry.mesh, options).up == 0) {
        return fmt::format(
            "nothing is walkable: no face is gentler than {} degrees; check --up and --max-slope",
            options.nav.max_slope);
    }
    const Box box = geometry.mesh.bounds();
    return fmt::format(
        "nothing is walkable: the level is {}, with no room for an agent {} m wide and {} m high; "
        "{}, or a smaller --agent-radius or --agent-height",
        size_of(box), 2 * options.nav.agent_radius, options.nav.agent_height,
        scale_up_advice(box, options));
}

std::vector<std::string> doubts_about(const Geometry& geometry, const NavMesh& nav,
                                      const BakeOptions& options, float headroom) {
    constexpr float cramped_area = 30;
    constexpr float vast_headroom = 30;
    const Box box = geometry.mesh.bounds();
    const float main_area = nav.island_areas().front();

    std::vector<std::string> doubts;
    if (std::string fault = orientation_fault(geometry.mesh, options); !fault.empty()) {
        doubts.push_back(std::move(fault));
    } else if (main_area < cramped_area) {
        doubts.push_back(fmt::format("the largest walkable area is only {:.1f} m2; {}", main_area,
                                     scale_up_advice(box, options)));
    }
    if (const double level_area = measure_facing(geometry.mesh, options).up;
        doubts.empty() && nav.open_islands() > 0 && open_area(nav) < level_area / 10) {
        doubts.push_back(fmt::format(
            "only {:.0f} of {:.0f} m2 of level ground is walkable; check that the floors' normals "
            "point up, and --scale",
            open_area(nav), level_area));
    }
    if (width_of(box) > vast_width) {
        doubts.push_back(
            fmt::format("the level is {}; {}", size_of(box), scale_down_advice(box, options)));
    } else if (headroom > vast_headroom) {
        doubts.push_back(fmt::format("the level's ceilings are about {:.0f} m high; {}", headroom,
                                     scale_down_advice(box, options)));
    }
    // A room that is inside out has about as much floor as roof.
    const auto sealed = nav.island_areas().subspan(nav.open_islands());
    if (!sealed.empty() && sealed.front() > main_area / 2) {
        doubts.push_back(fmt::format(
            "{:.0f} m2 of floor is inside a closed shape, so nothing is placed there; if that is a "
            "room, flip its faces to point inwards",
            sealed.front()));
    }
    return doubts;
}

}  // namespace sortie
