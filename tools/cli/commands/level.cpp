#include <map>
#include <memory>
#include <numeric>

#include "loaders/game/pack_folder.hpp"
#include "loaders/levels/open_level.hpp"
#include "loaders/levels/svg.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_query.hpp"
#include "shared/nav/reach.hpp"
#include "shared/rules/crossing.hpp"
#include "sim/campaign/marker_check.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/level_flags.hpp"
#include "tools/cli/output.hpp"

namespace sortie {
namespace {

/// Rounds to a thousandth, which spares the reader a float's stray digits.
double rounded(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}

Json point_json(Vec3 point) {
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

Json summary_of(const BakedLevel& level, const NavMesh& nav) {
    double walkable = 0;
    for (const float area : nav.island_areas()) walkable += area;
    return {{"triangles", level.collision.triangles.size()},
            {"polygons", nav.polygons().size()},
            {"walkable_m2", rounded(walkable)},
            {"islands", nav.island_areas().size()}};
}

/// What the three commands have in common.
struct LevelCommand {
    std::string file;
    std::string pack;
    LevelFlags flags;
    bool leaps = false;
    bool json = false;

    void declare_flags(CommandLine& command) {
        command.text("--pack", pack, "A pack's folder, for its own markers and its agents' bodies")
            .flag("--leaps", leaps, "Find drops, jumps and clambers, even if no agent takes them");
        flags.declare(command);
        command.json(json);
    }

    BakeOptions options() const {
        BakeOptions given = flags.options();
        if (!pack.empty()) {
            const Content content = read_content(read_pack_folder(pack));
            given.pack_markers = pack_markers_of(content);
            given.needs = nav_needs_of(content);
        }
        given.needs.leaps = given.needs.leaps || leaps;
        return given;
    }

    /// A baked level opens with no pack, but must suit one that is given.
    BakeResult open() const {
        const BakeOptions given = options();
        BakeResult opened = open_level(file, given);
        if (pack.empty()) return opened;
        Faults faults;
        for (const auto& [index, fault] : marker_faults(opened.level.markers, &given.pack_markers))
            faults.add({file}, fmt::format("{}: {}", describe(opened.level.markers[index]), fault));
        faults.raise_if_any();
        return opened;
    }

    void refuse_to_overwrite_input(const std::string& output) const {
        std::error_code absent;
        if (!std::filesystem::equivalent(file, output, absent)) return;
        throw InputError{"{} is the input too; choose another name for the output", output};
    }

    Exit report(Json result, const std::vector<std::string>& warnings) const {
        for (const std::string& warning : warnings) print_warning(warning);
        if (json) result["warnings"] = warnings;
        print_result(result, json);
        return Exit::success;
    }
};

struct BakeCommand : LevelCommand {
    std::string output;

    Exit run() const {
        refuse_to_overwrite_input(output);
        const BakeResult baked = bake_file(file, options());
        write_file(output, encode_level(baked.level));
        Json result = summary_of(baked.level, NavMesh{baked.level});
        result["markers"] = baked.level.markers.size();
        return report(std::move(result), baked.warnings);
    }
};

struct PathCommand : LevelCommand {
    std::string from;
    std::string to;

    Exit run() const {
        const std::vector<float> a = parse_coordinates("--from", "X,Y,Z", from);
        const std::vector<float> b = parse_coordinates("--to", "X,Y,Z", to);
        const BakeResult opened = open();
        NavQuery query{NavMesh{opened.level}};
        AgentDef usual;
        usual.climb.leaps = true;
        const Path path = query.find_path({a[0], a[1], a[2]}, {b[0], b[1], b[2]},
                                          leaps ? link_limits_of(usual, 1, {}) : LinkLimits{});

        Json result{{"status", name_of(path.status)},
                    {"length", rounded(path.length())},
                    {"points", Json::array()}};
        for (const Vec3 point : path.points) result["points"].push_back(point_json(point));
        return report(std::move(result), opened.warnings);
    }
};

struct InfoCommand : LevelCommand {
    std::string svg;

    Exit run() const {
        refuse_to_overwrite_input(svg);
        const BakeResult opened = open();
        const BakedLevel& level = opened.level;
        const NavMesh nav{level};
        if (!svg.empty()) write_file(svg, as_bytes(draw_svg(level, nav)));

        Json result = summary_of(level, nav);
        result["sealed_islands"] = nav.island_areas().size() - nav.open_islands();
        result["main_island_m2"] = rounded(nav.island_areas().front());
        result["linked_ladders"] = nav.graph().ladder_links / 2;
        add_navigation(nav, result);
        result["tiles"] = level.tiles.size();
        add_size(level.collision.bounds(), result);
        for_each_field<NavSettings>([&](std::string_view name, auto member) {
            result["settings"][name] = rounded(level.settings.*member);
        });
        add_markers(level.markers, nav, result);
        if (json) result["pack_markers"] = Json::array();
        for (const Marker& marker : level.markers) {
            if (needs_pack(marker)) result["pack_markers"].push_back(pack_marker(marker));
        }
        return report(std::move(result), opened.warnings);
    }

    void add_navigation(const NavMesh& nav, Json& result) const {
        std::map<std::string, int> links;
        for (const NavLink& link : nav.graph().links) ++links[std::string{name_of(link.way.kind)}];
        result["links"] = links;
        Json& larger = result["larger_navmeshes"] = Json::array();
        for (const NavMesh& mesh : nav.larger()) {
            const double radius = std::round(mesh.settings().agent_radius * 100) / 100.0;
            const double height = rounded(mesh.settings().agent_height);
            const double area =
                rounded(std::reduce(mesh.island_areas().begin(), mesh.island_areas().end(), 0.0));
            larger.push_back(
                json ? Json{{"agent_radius", radius},
                            {"agent_height", height},
                            {"walkable_m2", area}}
                     : Json(fmt::format("radius {}, height {}: {} m2", radius, height, area)));
        }
    }

    Json shown(Vec3 point) const {
        if (json) return point_json(point);
        return fmt::format("{}, {}, {}", rounded(point.x), rounded(point.y), rounded(point.z));
    }

    void add_size(const Box& box, Json& result) const {
        result["size"] = shown(box.size());
        result["min"] = shown(box.min);
        result["max"] = shown(box.max);
    }

    Json pack_marker(const Marker& marker) const {
        if (!json) {
            return printable(describe(marker) + (marker.name.empty() ? "" : ", " + marker.name)) +
                   (marker.keys.empty() ? "" : ": " + describe_keys(marker));
        }
        Json keys = Json::object();
        for (const MarkerKey& key : marker.keys)
            std::visit([&](const auto& value) { keys[key.name] = value; }, key.value);
        return {{"kind", marker.kind},
                {"name", marker.name},
                {"position", point_json(marker.position)},
                {"keys", keys}};
    }

    void add_markers(std::span<const Marker> markers, const NavMesh& nav, Json& result) const {
        std::map<std::string, int> counts;
        for (const Marker& marker : markers) ++counts[marker.kind];
        result["markers"] = counts;

        Json listed = Json::array();
        for (const UnreachableMarker& unreachable : unreachable_markers(markers, nav)) {
            const Marker& marker = markers[unreachable.marker];
            const Json entry{{"kind", marker.kind},
                             {"name", marker.name},
                             {"position", point_json(marker.position)},
                             {"cause", unreachable.off_mesh ? "off_mesh" : "other_island"}};
            listed.push_back(json ? entry : Json(describe(unreachable, markers)));
        }
        result["unreachable_markers"] = std::move(listed);
    }
};

}  // namespace

void add_level_commands(CommandLine& root) {
    CommandLine level = root.group("level", "Bake and inspect levels");
    const std::string any_level = "A baked level, or an .obj, .gltf or .glb file";

    const auto bake = std::make_shared<BakeCommand>();
    bake->declare_flags(level
                            .command("bake", "Turn a mesh and its markers into a baked level",
                                     "sortie level bake map.glb -o map.level",
                                     [bake] { return bake->run(); })
                            .text("MESH", bake->file, "An .obj, .gltf or .glb file")
                            .required()
                            .text("-o,--output", bake->output, "The baked level to write")
                            .required());

    const auto path = std::make_shared<PathCommand>();
    path->declare_flags(level
                            .command("path", "Find the walking route between two points",
                                     "sortie level path map.level --from=0,0,0 --to=20,0,-5",
                                     [path] { return path->run(); })
                            .text("FILE", path->file, any_level)
                            .required()
                            .text("--from", path->from, "Where it starts: X,Y,Z")
                            .required()
                            .text("--to", path->to, "Where it ends: X,Y,Z")
                            .required());

    const auto info = std::make_shared<InfoCommand>();
    info->declare_flags(
        level
            .command("info", "Report a level's size, walkable area, islands and markers",
                     "sortie level info map.glb --svg map.svg", [info] { return info->run(); })
            .text("FILE", info->file, any_level)
            .required()
            .text("--svg", info->svg, "Also draw the navmesh from above into this file"));
}

}  // namespace sortie
