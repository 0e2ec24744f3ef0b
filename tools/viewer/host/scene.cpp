#include "tools/viewer/host/scene.hpp"

#include "shared/client/drawing.hpp"
#include "shared/level/doors.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie::viewer {
namespace {

template <class Def, class Describe>
Json by_name(const Catalogue<Def>& catalogue, const Describe& describe) {
    Json list = Json::array();
    for (std::size_t i = 0; i < catalogue.names.size(); ++i)
        list.push_back(Json::array({catalogue.names[i], describe(catalogue.definitions[i])}));
    return list;
}

Json definitions_of(const Content& content) {
    const auto text = [](const auto& def) { return def.text; };
    const auto radius = [](const auto& def) { return def.radius.value; };
    const auto body = [](const AgentDef& def) {
        return Json{{"radius", def.body.radius.value}, {"height", def.body.height.value}};
    };
    const auto solid = [](const PropDef& def) {
        return Json{{"shape", name_of(def.shape)}, {"size", to_json_value(size_of(def))}};
    };
    return {{"agents", by_name(content.agent, body)},
            {"props", by_name(content.prop, solid)},
            {"scenery", by_name(content.scenery, radius)},
            {"projectiles", by_name(content.projectile, radius)},
            {"objectives", by_name(content.objective, text)},
            {"narrations", by_name(content.narration, text)},
            {"hints", by_name(content.hint, text)}};
}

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
    reply.attach("nav_faces", faces);
    reply.attach("nav_edges", edges);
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
    reply["scene"] = {{"key", key},
                      {"doors", to_json_value(doors_of(level.markers))},
                      {"ladders", ladders},
                      {"definitions", content ? definitions_of(*content) : Json::object()}};
}

}  // namespace sortie::viewer
