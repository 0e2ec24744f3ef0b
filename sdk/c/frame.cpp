#include "sdk/c/frame.hpp"

#include "sdk/c/descriptions.hpp"

namespace sortie::c_api {

void Frame::show(const Scene* scene, EventLog& log) {
    variable_texts_ = {};
    const std::uint32_t round = hud.status.round;
    picture = {};
    hud = {};
    hud.status.round = round;
    if (scene == nullptr) {
        events = log.take({});
        game_.reset();
        content_.reset();
        level_.reset();
        return;
    }
    // A view's revision counts from the start of its round.
    if (!game_ || content_ != scene->content || round != scene->round + 1 ||
        game_->revision() != scene->game.revision())
        game_ = scene->game;
    if (std::exchange(content_, scene->content) != scene->content) pack_json_.clear();
    if (std::exchange(level_, scene->level) != scene->level) markers_json_.clear();
    picture = Picture{*scene};
    hud = Hud{*scene};
    events = log.take(scene->agents);
}

std::vector<sortie_value> Frame::variable(std::string_view name, std::uint32_t subject) const {
    std::vector<sortie_value> values;
    if (!game_) return values;
    const DefId<VariableDef> id = content_->variable.require(name, "variable");
    const VariableDef& def = content_->variable[id];
    append_values(values, name, def.holds.value,
                  game_->variable(id, def.scope == Scope::match ? 0 : subject), variable_texts_);
    return values;
}

std::vector<sortie_triangle> Frame::triangles(std::int32_t kind, std::uint32_t id) const {
    if (!level_) return {};
    const Mesh* mesh = &level_->baked.collision;
    Volume axes;
    if (kind != 0) {
        const std::optional<FixtureId> number = picture.fixture_of(kind, id);
        if (!number)
            throw InputError{"no door, wall or mover has the kind {} and the id {}", kind, id};
        const Fixture& fixture = level_->collision.fixtures()[*number];
        mesh = &level_->baked.markers[fixture.marker].mesh;
        axes = fixture.box;
    }
    const auto place = [&](Vec3 point) {
        return sortie_vec3{axes.to_side(point), point.y - axes.foot.y, axes.in_front(point)};
    };
    std::vector<sortie_triangle> all;
    all.reserve(mesh->triangles.size());
    for (std::size_t i = 0; i < mesh->triangles.size(); ++i) {
        const auto [a, b, c] = mesh->corners(i);
        all.push_back({place(a), place(b), place(c)});
    }
    return all;
}

const std::string& Frame::json(std::int32_t what) const {
    if (what != SORTIE_JSON_PACK && what != SORTIE_JSON_MARKERS)
        throw InputError{"'what' is {}, which is no SORTIE_JSON constant", what};
    if (!content_) throw StateError{"the client is not playing, so it has no pack or level"};
    if (what == SORTIE_JSON_PACK) {
        if (pack_json_.empty()) pack_json_ = describe_pack(*content_);
        return pack_json_;
    }
    if (markers_json_.empty()) markers_json_ = describe_markers(level_->baked.markers);
    return markers_json_;
}

}  // namespace sortie::c_api
