#include "tools/viewer/host/scene.hpp"

#include "shared/level/fixtures.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_mesh.hpp"
#include "tools/viewer/host/definitions_json.hpp"

namespace sortie::viewer {
namespace {

void attach_navmesh(Reply& reply, const NavMesh& nav) {
    std::vector<Vec3> faces;
    std::vector<Vec3> edges;
    for (const NavPolygon& polygon : nav.polygons()) {
        if (polygon.island >= nav.open_islands()) continue;
        const std::vector<Vec3> corners = nav.corners(polygon.ref);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            edges.insert(edges.end(), {corners[i], corners[(i + 1) % corners.size()]});
            if (i >= 2) faces.insert(faces.end(), {corners[0], corners[i - 1], corners[i]});
        }
    }
    // A link is drawn by way of its take-off, which sets it apart from the polygons' edges.
    for (const NavLink& link : nav.graph().links) {
        if (link.way.kind == LinkKind::ladder) continue;
        const Vec3 peak = lerp(link.way.take_off, link.way.landing, 0.5F) +
                          up(std::abs(link.way.rise()) / 2 + 0.5F);
        edges.insert(edges.end(), {link.from.position, peak, peak, link.to.position});
    }
    reply.attach("nav_faces", faces);
    reply.attach("nav_edges", edges);
}

Json fixtures_json(const BakedLevel& level) {
    constexpr std::size_t most_drawn_triangles = 200;
    Json list = Json::array();
    for (const Fixture& fixture : fixtures_of(level.markers)) {
        // A cab is drawn by its edges, since its box would hide its riders.
        const Mesh& mesh = level.markers[fixture.marker].mesh;
        Json outline = Json::array();
        for (std::size_t i = 0; i < std::min(mesh.triangles.size(), most_drawn_triangles); ++i) {
            const auto [a, b, c] = mesh.corners(i);
            outline.push_back(to_json_value(std::vector{a, b, c}));
        }
        list.push_back({{"kind", name_of(fixture.kind)},
                        {"name", level.markers[fixture.marker].name},
                        {"box", to_json_value(fixture.box)},
                        {"travel", to_json_value(fixture.travel)},
                        {"outline", fixture.kind == FixtureKind::mover && fixture.box.size.y > 1
                                        ? outline
                                        : Json::array()}});
    }
    return list;
}

Json zones_json(const BakedLevel& level) {
    Json list = Json::array();
    for (const Marker& marker : level.markers) {
        if (marker.kind == "trigger" || marker.kind == "jump_pad" || marker.kind == "kill")
            list.push_back({{"kind", marker.kind},
                            {"name", marker.name},
                            {"zone", to_json_value(Zone::of(marker))}});
    }
    return list;
}

}  // namespace

void tell_scene(Reply& reply, std::int64_t key, const BakedLevel& level, const Content* content) {
    reply.attach("vertices", level.collision.vertices);
    reply.attach("triangles", level.collision.triangles);
    attach_navmesh(reply, NavMesh{level});

    Json ladders = Json::array();
    for (const Marker& marker : level.markers) {
        if (marker.kind != "ladder") continue;
        ladders.push_back({{"foot", to_json_value(marker.position)},
                           {"yaw", marker.yaw},
                           {"height", marker.height > 0 ? marker.height : Ladder::default_height}});
    }
    const auto start = std::ranges::find(level.markers, "player_spawn", &Marker::kind);
    reply["scene"] = {
        {"key", key},
        {"start", start == level.markers.end() ? Json{} : to_json_value(start->position)},
        {"fixtures", fixtures_json(level)},
        {"zones", zones_json(level)},
        {"ladders", ladders},
        {"definitions", content ? definitions_json(*content) : Json::object()}};
}

}  // namespace sortie::viewer
